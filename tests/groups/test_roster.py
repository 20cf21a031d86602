import pytest

from games.common.refusals import Refused
from games.groups import roster_file
from tests.factories import new_player
from tests.groups.classes import Class, refusal_in

PEOPLE = [("Zoë O’Neil", "00123"), ("José Núñez", "00456")]
PLAIN = "Name,ID\r\nZoë O’Neil,00123\r\nJosé Núñez,00456\r\n"


@pytest.mark.parametrize(
    "data",
    [
        *(PLAIN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        PLAIN.replace(",", "\t").encode("utf-16"),
        PLAIN.replace("\r\n", "\r").encode(),
        ("sep=;\n" + PLAIN.replace(",", ";")).encode("cp1252"),
        ('Students\n"Year 9, autumn",,\n,,\n' + PLAIN + ",,\n\nName,ID\n").encode(),
        "Student No.;Last name;First name;Mail\n00123;O’Neil;Zoë;z@x\n00456;Núñez; José ;\n".encode(),
        'Name,Surname,student_id\nZoë,O’Neil,\'00123\nJosé,Núñez,="00456"\n'.encode(),
        '"Name" , "ID"\n"Zoë\nO’Neil" , "00123"\nJose\u0301\xa0Núñez,\u200b00456'.encode(),
    ],
)
def test_a_file_as_spreadsheets_save_it(data):
    file = roster_file.read(roster_file.text_of(data))
    assert ([(line.name, line.student_id) for line in file.lines], file.faults) == (PEOPLE, [])


@pytest.mark.parametrize("name", ["Lovelace, Ada", "李明", "Иван Ada Šimon Zoë", "Åsa Ødegård", "محمد علي"])
def test_one_column_of_names(name):
    assert roster_file.read(roster_file.text_of(f"Name\n{name}".encode())).lines[0].name == name


@pytest.mark.parametrize(
    "row", [",9", "Bo,", "Bo,1", "Diddley, Bo,9", "Bo,1.23E+11", '"Bo,9', "B" * 101 + ",9"]
)
def test_a_bad_row_is_named(row):
    assert [fault.number for fault in roster_file.read(f"Name,ID\nAda,1\n\n{row}\nCy,3").faults] == [4]


@pytest.mark.parametrize(
    "data", [b"Ada,1", b"Name,ID", b"PK\x03\x04", bytes(range(256)), b"Name\nAda\n" * 30_000], ids=len
)
def test_what_is_no_roster_is_refused(data):
    with pytest.raises(Refused):
        roster_file.read(roster_file.text_of(data))


@pytest.mark.django_db(transaction=True)
def test_a_preview_or_a_bad_row_stores_nothing(settings):
    year = Class()
    assert "José Núñez" in year.preview(PLAIN.encode("cp1252")).text
    assert "Row 4: It has no name." in year.preview(f"{PLAIN},7".encode()).text
    assert "Row 4" in refusal_in(year.post("roster/", action="import", text=f"{PLAIN},7"))
    settings.HANOI_GROUP_MEMBERS = 1
    assert "may have 1" in refusal_in(year.post("roster/", action="import", text=PLAIN))
    assert year.rows() == []


@pytest.mark.django_db(transaction=True)
def test_importing_again_updates_by_id():
    year = Class("Name,ID\nAda Byron,001\nBo,002\nCy,003")
    year.join("ada", "001")
    for _ in range(2):
        year.post("roster/", action="import", text="ID;Name\n001;Ada Lovelace\n2;Bo\n004;Cy")
    assert year.rows() == [
        ("Ada Lovelace", "001", "ada"),
        ("Bo", "002", None),
        ("Cy", "003", None),
        ("Cy", "004", None),
    ]


@pytest.mark.django_db(transaction=True)
def test_a_roster_links_only_those_who_have_joined():
    year, stranger = Class(), new_player("stranger")
    year.join("ada"), year.join("early", "3")
    year.post("roster/", action="import", text="Name,ID,Account\nAda,1,ADA\nBo,2,stranger\nCy,3,")
    assert year.rows() == [("Ada", "1", "ada"), ("Bo", "2", None), ("Cy", "3", "early")]
    row = f"roster/{year.group.roster.get(name='Bo').pk}/"
    assert "has left" in refusal_in(year.post(row, action="save", name="Bo", id="2", member=stranger.pk))
    assert not year.group.has(stranger)
    year.join("second", "1"), year.join("stranger")
    assert [account for _, _, account in year.rows()] == ["ada", "stranger", "early"]
