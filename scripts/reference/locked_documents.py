"""Writes src/testing/locked-documents.json: inert documents, encrypted by qpdf and msoffcrypto-tool."""
import base64, hashlib, io, json, struct, subprocess, tempfile, zipfile

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from msoffcrypto.format.ooxml import OOXMLFile
from msoffcrypto.method.ecma376_standard import ECMA376Standard
from msoffcrypto.method.rc4_cryptoapi import DocumentRC4CryptoAPI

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
SALT = bytes(16)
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


def header(algorithm, key_bits, encrypt):
    """Version 4.2 of the header, with a salt and a verifier of zeros."""
    fields = struct.pack("<8I", 0x24, 0, algorithm, 0x8004, key_bits, 0x18, 0, 0)
    verifier = encrypt(SALT + hashlib.sha1(SALT).digest() + bytes(12))
    start = struct.pack("<HHII", 4, 2, 0x24, len(fields)) + fields + struct.pack("<I", 16)
    return start + SALT + verifier[:16] + struct.pack("<I", 20) + verifier[16:]


def standard_streams():
    key = ECMA376Standard.makekey_from_password("secret", 0x660E, 0x8004, 0x18, 128, 16, SALT)
    encrypt = Cipher(algorithms.AES(key), modes.ECB()).encryptor().update
    package = struct.pack("<Q", 5) + encrypt(b"plain".ljust(16))
    return {"standard-info": header(0x660E, 128, encrypt), "standard-package": package}


def crypto_api_streams():
    """A .doc file's two streams. Their headers stay readable, and the field lies in the second block."""

    def encrypt(data):
        return DocumentRC4CryptoAPI.decrypt("secret", SALT, 40, io.BytesIO(data)).read()

    text = struct.pack("<HH6xH", 0xA5EC, 0xC1, 0x100).ljust(520, b"\0") + b"\x13DDE cmd /c\x15"
    return {"rc4-table": header(0x6801, 40, encrypt), "rc4-text": text[:68] + encrypt(text)[68:]}


files = {name: locked_pdf(options) for name, options in PDF_LOCKS.items()}
files["default-password.xlsx"] = locked_workbook("VelvetSweatshop")
files |= standard_streams() | crypto_api_streams()
with open("src/testing/locked-documents.json", "w") as out:
    json.dump({name: base64.b64encode(data).decode() for name, data in files.items()}, out, indent=2)
    out.write("\n")
