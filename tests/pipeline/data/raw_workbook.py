"""Writes raw.xlsx from the XML of its parts, as the programs write it that openpyxl cannot mimic.

Each argument is NAME=XML, for the names in PARTS. `slash` stands between the folders of a name.
"""

import sys
import zipfile

PARTS = {"rows": "", "after": "", "book": "", "styles": "", "texts": "", "id": "r1", "slash": "/"}
parts = PARTS | dict(argument.split("=", 1) for argument in sys.argv[1:])


def relations(*targets):
    return "<Relationships>" + "".join(
        f"<Relationship Id='r{number}' Type='{kind}' Target='{target}'/>"
        for number, (kind, target) in enumerate(targets, 1)) + "</Relationships>"


files = {
    "_rels/.rels": relations(("officeDocument", "xl/workbook.xml")),
    "xl/_rels/workbook.xml.rels": relations(
        ("worksheet", "sheet.xml"), ("styles", "styles.xml"), ("sharedStrings", "texts.xml")),
    "xl/workbook.xml": "<workbook><sheets><sheet name='S' id='{id}'/></sheets>{book}</workbook>",
    "xl/sheet.xml": "<worksheet><sheetData>{rows}</sheetData>{after}</worksheet>",
    "xl/styles.xml": "<styleSheet>{styles}</styleSheet>",
    "xl/texts.xml": "<sst>{texts}</sst>",
}
with zipfile.ZipFile("raw.xlsx", "w") as archive:
    for name, xml in files.items():
        archive.writestr(name.replace("/", parts["slash"]), xml.format(**parts))
