"""Run inside Pyodide by the build: repacks its standard library, as `stdlib.zip`, to start twice as fast.

Pyodide ships sources only, and compiles some 140 modules at every start. Those become bytecode, which is larger; to
make room, what needs a socket or a process, of which Pyodide has none, is left out.
"""

import importlib.util
import marshal
import sys
import zipfile

USELESS = {"email", "ftplib", "http", "imaplib", "mailbox", "multiprocessing", "poplib", "smtplib", "wsgiref", "xmlrpc"}
# Bytecode that is trusted without its source.
HEADER = importlib.util.MAGIC_NUMBER + b"\1" + bytes(11)

library = next(path for path in sys.path if path.endswith(".zip"))
started = {getattr(module, "__file__", None) for module in sys.modules.values()}

with zipfile.ZipFile(library) as original, zipfile.ZipFile("stdlib.zip", "w") as repacked:
    for name in original.namelist():
        path, content = f"{library}/{name}", original.read(name)
        if path in started:
            name, content = f"{name}c", HEADER + marshal.dumps(compile(content, path, "exec", optimize=2))
        elif name.partition("/")[0].removesuffix(".py") in USELESS:
            continue
        repacked.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, compresslevel=9)
