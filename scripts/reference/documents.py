"""What olevba and pdfid find in the documents whose paths come on standard input, as JSON."""
import json, logging, re, sys, time

from oletools.olevba import VBA_Parser, filter_vba
from pdfid.pdfid import PDFiD

logging.disable(logging.CRITICAL)


def office(path):
    parser = VBA_Parser(path)
    modules = parser.extract_all_macros() if parser.detect_vba_macros() else []
    sources = [filter_vba(code) for _, _, name, code in modules if name != "xlm_macro.txt"]
    sources = [code for code in sources if re.sub(r"(?m)^Option [\w ]+", "", code).strip()]
    # As olevba's command does, and as Bytelens does, it also reads what the code would do.
    starts = {word for kind, word, _ in parser.analyze_macros() or [] if kind == "AutoExec"}
    return {"sources": sources, "starts": sorted(starts)}


def pdf(path):
    keywords = PDFiD(path).getElementsByTagName("Keyword")
    return {one.getAttribute("Name"): int(one.getAttribute("Count")) for one in keywords}


for path in sys.stdin.read().splitlines():
    start = time.process_time()
    try:
        found = pdf(path) if path.lower().endswith(".pdf") else office(path)
    except Exception:
        found = None
    print(json.dumps({"found": found, "milliseconds": 1000 * (time.process_time() - start)}))
