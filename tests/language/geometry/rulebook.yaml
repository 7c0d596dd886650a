name: geometry_examples
