"""Writes src/testing/locked-documents.json: inert documents, encrypted by qpdf and msoffcrypto-tool."""
import base64, io, json, subprocess, tempfile, zipfile

from msoffcrypto.format.ooxml import OOXMLFile

PDF = b"""%PDF-1.7
1 0 obj << /Type /Catalog /Pages 2 0 R /OpenAction << /S /URI /URI (https://stage.invalid/a) >>
  /Names << /JavaScript << /Names [(a) << /S /JavaScript /JS 4 0 R >>] >> >> >> endobj
2 0 obj << /Type /Pages /Kids [3 0 R] /Count 1 >> endobj
3 0 obj << /Type /Page /Parent 2 0 R /MediaBox [0 0 9 9] >> endobj
4 0 obj << /Length 13 >> stream
app.alert(1);
endstream endobj
trailer << /Root 1 0 R /Size 5 >>
%%EOF
"""
CONTENT_TYPES = '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>'
PDF_LOCKS = {
    "rc4-40.pdf": ["", "owner", "40", "--"],
    "rc4-128.pdf": ["", "owner", "128", "--use-aes=n", "--", "--object-streams=generate"],
    "aes-128.pdf": ["", "owner", "128", "--use-aes=y", "--cleartext-metadata", "--"],
    "aes-256-r5.pdf": ["", "owner", "256", "--force-R5", "--"],
    "aes-256-secret.pdf": ["secret", "owner", "256", "--", "--object-streams=generate"],
}


def locked_pdf(options):
    with tempfile.NamedTemporaryFile() as plain:
        plain.write(PDF)
        plain.flush()
        command = ["qpdf", "--allow-weak-crypto", "--warning-exit-0", "--encrypt", *options]
        return subprocess.run([*command, plain.name, "-"], capture_output=True, check=True).stdout


def locked_workbook(password):
    plain, locked = io.BytesIO(), io.BytesIO()
    with zipfile.ZipFile(plain, "w") as package:
        package.writestr("[Content_Types].xml", CONTENT_TYPES)
        # Over 4 KiB, which is both a segment of the cipher and the size of a large stream.
        package.writestr("xl/workbook.xml", "<workbook/>" + " " * 4096)
        package.writestr("xl/externalLinks/a.xml", '<ddeLink ddeService="cmd" ddeTopic="/c echo a"/>')
    OOXMLFile(plain).encrypt(password, locked)
    return locked.getvalue()


files = {name: locked_pdf(options) for name, options in PDF_LOCKS.items()}
files["default-password.xlsx"] = locked_workbook("VelvetSweatshop")
with open("src/testing/locked-documents.json", "w") as out:
    json.dump({name: base64.b64encode(data).decode() for name, data in files.items()}, out, indent=2)
    out.write("\n")
