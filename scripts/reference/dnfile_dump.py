"""Prints dnfile's reading of each .NET file named on standard input, one JSON line a file."""
import json
import logging
import sys

import dnfile

logging.disable(logging.CRITICAL)


def rows(pe, table):
    return getattr(getattr(pe.net.mdtables, table), "rows", None) or []


def assembly(row):
    version = (row.MajorVersion, row.MinorVersion, row.BuildNumber, row.RevisionNumber)
    return f"{row.Name} {'.'.join(map(str, version))}"


def type_name(row):
    outer = row.ResolutionScope.row if row.ResolutionScope else None
    if isinstance(outer, dnfile.mdtable.TypeRefRow):
        return f"{type_name(outer)}/{row.TypeName}"
    return ".".join(filter(None, (str(row.TypeNamespace), str(row.TypeName))))


def count_user_strings(heap):
    count, at = 0, 1
    while heap and at < heap.sizeof():
        item = heap.get(at)
        count += bool(item and item.item_size > 2)
        at += item.raw_size if item else 1
    return count


for path in sys.stdin.read().splitlines():
    pe = dnfile.dnPE(path, clr_lazy_load=True)
    imports = [row for row in rows(pe, "ImplMap") if str(row.ImportName)]
    members = [
        row for row in rows(pe, "MemberRef")
        if isinstance(row.Class.row, dnfile.mdtable.TypeRefRow)
    ]
    print(json.dumps({
        "assembly": next(map(assembly, rows(pe, "Assembly")), None),
        "references": [assembly(row) for row in rows(pe, "AssemblyRef")],
        "declarations": len(rows(pe, "ImplMap")),
        "pinvokes": sorted({f"{row.ImportScope.row.Name}!{row.ImportName}" for row in imports}),
        "members": sorted({f"{type_name(row.Class.row)}::{row.Name}" for row in members}),
        "userStrings": count_user_strings(pe.net.user_strings),
        "resources": sorted(
            str(row.Name) for row in rows(pe, "ManifestResource")
            if not (row.Implementation and row.Implementation.row)
        ),
    }))
