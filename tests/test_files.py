import pytest

from cardodds import files
from cardodds.errors import Error


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_usual_encoding_and_line_end_reads_alike(encoding, tmp_path):
    files.write_file(tmp_path / "list", "Zoé: 5 €\r\nnext\rlast\n".encode(encoding))
    assert files.read_text(tmp_path / "list") == "Zoé: 5 €\nnext\nlast\n"


@pytest.mark.parametrize("text", ["", "a", "A♠", "é", 'title = "Schafkopf für 4"'])
def test_short_utf8_is_read_as_utf8(text, tmp_path):
    files.write_file(tmp_path / "short", text)
    assert files.read_text(tmp_path / "short") == text


def test_a_file_that_is_not_text_is_refused(tmp_path):
    files.write_file(tmp_path / "picture", bytes(range(256)))
    with pytest.raises(Error, match="picture: it is not text"):
        files.read_text(tmp_path / "picture")


def test_a_missing_or_large_file_is_refused(tmp_path):
    with pytest.raises(Error, match="cannot read"):
        files.read_text(tmp_path / "none")
    files.write_file(tmp_path / "big", "x" * 11)
    with pytest.raises(Error, match="limit of 10 bytes"):
        files.read_text(tmp_path / "big", max_bytes=10)


def test_a_failed_write_leaves_the_old_file_and_no_other(tmp_path):
    path = tmp_path / "out"
    files.write_file(path, "old")
    with pytest.raises(Error, match="no space"), files.atomic_output(path) as file:
        file.write(b"new")
        raise OSError(28, "No space left on device")
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_an_input_is_not_overwritten_under_another_name(tmp_path):
    files.write_file(tmp_path / "in", "kept")
    (tmp_path / "alias").hardlink_to(tmp_path / "in")
    with pytest.raises(Error, match="also an input"):
        files.write_file(tmp_path / "alias", "lost", inputs=[tmp_path / "in"])
    assert (tmp_path / "in").read_text() == "kept"


def test_formulas_stay_text_and_numbers_stay_numbers():
    for cell in ("=1+1", "+A1", "-A1", "@SUM(1)", " =1", "\t1"):
        assert files.spreadsheet_text(cell) == f"'{cell}"
    for cell in ("-1", "+2.5%", "-", "AKs", ""):
        assert files.spreadsheet_text(cell) == cell
