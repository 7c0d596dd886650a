"""A rulebook's texts in other languages: `extraction` lists the originals, and `linking` takes in their translations."""
