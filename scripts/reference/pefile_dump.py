"""Prints pefile's reading of each file named on standard input, as one JSON object a line."""

import json
import sys

import pefile

# pefile gives up after 8,192 thunks, which large Qt and wx bindings pass.
pefile.MAX_IMPORT_SYMBOLS = 2**18
WANTED = [pefile.DIRECTORY_ENTRY[f"IMAGE_DIRECTORY_ENTRY_{n}"] for n in ("EXPORT", "IMPORT", "DELAY_IMPORT")]


def numbers(structure):
    values = {keys[0]: getattr(structure, keys[0]) for keys in structure.__keys__}
    return {name: value for name, value in values.items() if isinstance(value, int)}


def label(symbol):
    return symbol.name.decode() if symbol.name else f"ord{symbol.ordinal}"


def imports(pe, directory):
    entries = getattr(pe, directory, [])
    return [{"dll": e.dll.decode(), "functions": [label(i) for i in e.imports]} for e in entries]


def read_tables(**source):
    pe = pefile.PE(**source, fast_load=True, max_symbol_exports=65536)
    pe.parse_data_directories(directories=WANTED)
    pe.get_imphash()
    return pe


def describe(path):
    pe = read_tables(name=path)
    exported = getattr(pe, "DIRECTORY_ENTRY_EXPORT", None)
    sections = sorted(pe.sections, key=lambda section: section.get_file_offset())
    return {
        "dos": numbers(pe.DOS_HEADER),
        "coff": numbers(pe.FILE_HEADER),
        "optional": numbers(pe.OPTIONAL_HEADER),
        "imports": imports(pe, "DIRECTORY_ENTRY_IMPORT"),
        "delayImports": imports(pe, "DIRECTORY_ENTRY_DELAY_IMPORT"),
        "exports": [label(symbol) for symbol in exported.symbols] if exported else [],
        "imphash": pe.get_imphash() or None,
        "entropies": [section.get_entropy() for section in sections],
        "warnings": pe.get_warnings(),
    }


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(describe(line.rstrip("\n"))))
