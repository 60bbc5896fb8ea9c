"""Writes the ordinal names over which pefile (MIT, Ero Carrera) defines the imphash."""

import json
import pathlib

import ordlookup

names = {
    dll.decode(): {ordinal: name.decode() for ordinal, name in sorted(table.items())}
    for dll, table in ordlookup.ords.items()
}
target = pathlib.Path(__file__).parents[2] / "src/formats/pe/ordinals.json"
target.write_text(json.dumps(names, indent=2) + "\n")
