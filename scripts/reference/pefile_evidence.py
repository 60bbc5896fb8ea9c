"""Prints pefile's reading of the evidence in each file named on standard input, a JSON object a line."""

import hashlib
import json
import sys

import pefile

WANTED = [pefile.DIRECTORY_ENTRY[f"IMAGE_DIRECTORY_ENTRY_{n}"] for n in ("RESOURCE", "DEBUG", "TLS", "LOAD_CONFIG")]


def resources(pe):
    root = getattr(pe, "DIRECTORY_ENTRY_RESOURCE", None)
    for kind in root.entries if root else []:
        for name in kind.directory.entries:
            for language in name.directory.entries:
                leaf = language.data.struct
                label = str(name.name) if name.name else f"#{name.id}"
                yield [label, language.id, pe.get_offset_from_rva(leaf.OffsetToData), leaf.Size]


def version_strings(pe):
    strings = {}
    for part in (getattr(pe, "FileInfo", None) or [[]])[0]:
        for table in getattr(part, "StringTable", []):
            for name, value in table.entries.items():
                if value.decode().strip():
                    strings.setdefault(name.decode(), value.decode().strip())
    return strings


def file_version(pe):
    for fixed in getattr(pe, "VS_FIXEDFILEINFO", []):
        return ".".join(str(n) for word in (fixed.FileVersionMS, fixed.FileVersionLS) for n in divmod(word, 0x10000))


def debug_path(pe):
    for entry in getattr(pe, "DIRECTORY_ENTRY_DEBUG", []):
        if hasattr(entry.entry, "PdbFileName"):
            return entry.entry.PdbFileName.split(b"\0")[0].decode(errors="replace") or None


def callbacks(pe):
    tls = getattr(pe, "DIRECTORY_ENTRY_TLS", None)
    wide = pe.PE_TYPE == pefile.OPTIONAL_HEADER_MAGIC_PE_PLUS
    read, width = (pe.get_qword_at_rva, 8) if wide else (pe.get_dword_at_rva, 4)
    address = tls.struct.AddressOfCallBacks if tls else 0
    while address and (callback := read(address - pe.OPTIONAL_HEADER.ImageBase)):
        yield callback - pe.OPTIONAL_HEADER.ImageBase
        address += width


for line in sys.stdin:
    pe = pefile.PE(line.rstrip("\n"), fast_load=True)
    pe.parse_data_directories(directories=WANTED)
    config = getattr(pe, "DIRECTORY_ENTRY_LOAD_CONFIG", None)
    native = not any(d.VirtualAddress for d in pe.OPTIONAL_HEADER.DATA_DIRECTORY if d.name.endswith("COM_DESCRIPTOR"))
    rich = pe.parse_rich_header()
    reading = {
        "resources": list(resources(pe)),
        "versionStrings": version_strings(pe),
        "fileVersion": file_version(pe),
        "richHash": hashlib.md5(rich["clear_data"]).hexdigest() if rich else None,
        "debugPath": debug_path(pe),
        "callbacks": list(callbacks(pe)),
        "stackCookie": bool(native and config and getattr(config.struct, "SecurityCookie", 0)),
    }
    print(json.dumps(reading))
