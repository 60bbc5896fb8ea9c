// Tells the modules that Python and PyInstaller bring from the author's. A name only decides how
// modules are grouped, never whether their bytes are searched.

/** The top-level names of the standard library, as `sys.stdlib_module_names` gives them. */
const STANDARD_LIBRARY = new Set(
  `__future__ _aix_support _android_support _apple_support _ast_unparse _py_warnings
  _bootsubprocess _collections_abc _colorize
  _compat_pickle _compression _ios_support _markupbase _opcode_metadata _osx_support _py_abc
  _pydatetime _pydecimal _pyio _pylong _pyrepl _sitebuiltins _strptime _threading_local
  _weakrefset abc aifc annotationlib argparse array ast asynchat asyncio asyncore atexit audioop
  base64 bdb binascii binhex bisect builtins bz2 cProfile calendar cgi cgitb chunk cmath cmd
  code codecs codeop collections colorsys compileall compression concurrent configparser
  contextlib contextvars copy copyreg crypt csv ctypes curses dataclasses datetime dbm decimal
  difflib dis distutils doctest dummy_threading email encodings ensurepip enum errno
  faulthandler fcntl filecmp fileinput fnmatch formatter fractions ftplib functools gc
  genericpath getopt getpass gettext glob graphlib grp gzip hashlib heapq hmac html http imaplib
  imghdr imp importlib inspect io ipaddress itertools json keyword lib2to3 linecache locale
  logging lzma macpath mailbox mailcap marshal math mimetypes mmap modulefinder msilib msvcrt
  multiprocessing netrc nis nntplib nt ntpath nturl2path numbers opcode operator optparse os
  ossaudiodev pathlib pdb pickle pickletools pipes pkgutil platform plistlib poplib posix
  posixpath pprint profile pstats pty pwd py_compile pyclbr pydoc pydoc_data pyexpat queue
  quopri random re readline reprlib resource rlcompleter runpy sched secrets select selectors
  shelve shlex shutil signal site smtpd smtplib sndhdr socket socketserver spwd sqlite3
  sre_compile sre_constants sre_parse ssl stat statistics string stringprep struct subprocess
  sunau symbol symtable sys sysconfig syslog tabnanny tarfile telnetlib tempfile termios
  textwrap threading time timeit tkinter token tokenize tomllib trace traceback tracemalloc tty
  turtle types typing unicodedata unittest urllib uu uuid venv warnings wave weakref webbrowser
  winreg winsound wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport zlib zoneinfo`.split(/\s+/),
);
/** Python 2's, less those that an author could well give a module of their own. */
const PYTHON_2 = new Set(
  `BaseHTTPServer CGIHTTPServer ConfigParser Cookie HTMLParser Queue SimpleHTTPServer
  SimpleXMLRPCServer SocketServer StringIO UserDict UserList UserString _LWPCookieJar
  _MozillaCookieJar _abcoll anydbm cookielib copy_reg dumbdbm dummy_thread htmlentitydefs httplib
  markupbase mimetools os2emxpath repr rfc822 sre urllib2 urlparse whichdb xmllib xmlrpclib`.split(
    /\s+/,
  ),
);
const BOOTSTRAP = /^_?(pyiboot\d+_|pyimod\d+_|pyi_rth_|pyi_splash$)/;

export const topLevel = (module: string): string => module.split('.', 1)[0];

export const isRuntime = (module: string): boolean =>
  [STANDARD_LIBRARY, PYTHON_2].some((names) => names.has(topLevel(module))) ||
  BOOTSTRAP.test(module);
