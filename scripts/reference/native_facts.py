"""Prints what lief, apple-codesign and javap say of each ELF, Mach-O or class file named on standard input."""

import json
import re
import subprocess
import sys

import lief

lief.logging.disable()


def output_of(*command):
    return subprocess.run(command, capture_output=True, text=True, errors="replace").stdout


def java_facts(path):
    references = re.findall(r"= (?:Interface)?Methodref .*// +(\S+?):\(", output_of("javap", "-v", path))
    return {"calls": sorted({call.replace('"', "").replace("/", ".") for call in references})}


def elf_facts(program):
    imported = {symbol.name for symbol in program.dynamic_symbols if symbol.shndx == 0 and symbol.name}
    return {"libraries": sorted(set(program.libraries)), "imports": sorted(imported)}


def macho_facts(path):
    # The slices live only as long as this does.
    whole = lief.MachO.parse(path)
    slices = list(whole)
    signature = output_of("rcodesign", "print-signature-info", path)
    last = lambda field: (re.findall(rf"^ +{field}: '?(.+?)'?$", signature, re.M) or [None])[-1]
    is_imported = lambda symbol: symbol.category == lief.MachO.Symbol.CATEGORY.UNDEFINED
    return {
        "libraries": sorted({one.name for part in slices for one in part.libraries if one.command != one.TYPE.ID_DYLIB}),
        "imports": sorted({one.name.removeprefix("_") for part in slices for one in part.symbols if is_imported(one)}),
        "identifier": last("identifier"),
        "team": last("team_name"),
    }


for line in sys.stdin:
    kind, path = line.rstrip("\n").split(" ", 1)
    facts = java_facts(path) if kind == "class" else macho_facts(path) if kind == "macho" else elf_facts(lief.parse(path))
    print(json.dumps(facts))
