import pytest
from arbitre.diagnostics import RulebookError
from arbitre.sheets import read_records


@pytest.fixture
def save(tmp_path):
    def write(content, name="cards.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def cards():
    def read(path, *arguments, **options):
        records = read_records(path, *arguments, **options)
        return [{header: cell.plain for header, cell in record.cells.items()} for record in records]

    return read


@pytest.fixture
def refusal():
    def first_fault(read, *arguments):
        with pytest.raises(RulebookError) as caught:
            read(*arguments)
        assert all(found.hint for found in caught.value.diagnostics)
        return caught.value.diagnostics[0]

    return first_fault
