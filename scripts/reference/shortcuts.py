"""Prints what LnkParse3 reads in each shortcut named on standard input, and how long that took."""
import json
import sys
import time

import LnkParse3

NAMES = {
    "description": "description",
    "relative_path": "relativePath",
    "working_directory": "workingFolder",
    "command_line_arguments": "arguments",
    "icon_location": "icon",
}

files = [open(line.strip(), "rb").read() for line in sys.stdin]
start = time.perf_counter()
parsed = [LnkParse3.lnk_file(indata=data).get_json() for data in files]
milliseconds = 1000 * (time.perf_counter() - start)
links = [
    {
        "target": link["link_info"].get("local_base_path"),
        **{ours: link["data"][theirs] for theirs, ours in NAMES.items() if link["data"].get(theirs)},
    }
    for link in parsed
]
print(json.dumps({"links": links, "milliseconds": milliseconds}))
