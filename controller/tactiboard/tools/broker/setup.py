"""Writes all that Mosquitto and the tables of a room need to trust each other."""

import os
import re
import secrets
import shutil
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory

from tactiboard.model.addresses import Broker, parse_name
from tactiboard.model.errors import BadInput, Failure
from tactiboard.model.textfiles import read_text, write_atomically
from tactiboard.room.membership import CERTIFICATE_FILE, PASSWORD_FILE
from tactiboard.room.payloads import FACILITATOR
from tactiboard.storage.own_files import read_json, write_json
from tactiboard.tools.broker.access import Access, access_list

_SHIPPED = Path(__file__).parent
_VALID_DAYS = 3650
_ACCESS_FILE = "access.json"
_SERVICE_USER = "mosquitto"
USUAL_ROOM = "main"


def program(name: str, package: str) -> str:
    """Debian keeps mosquitto in /usr/sbin, which is not on a user's path."""
    if found := shutil.which(name) or shutil.which(name, path="/usr/sbin:/usr/local/sbin"):
        return found
    raise Failure(
        "{program} is not installed: sudo apt install {package}", program=name, package=package
    )


def set_up(
    folder: Path,
    broker: Broker,
    tables: Sequence[str],
    room: str | None = None,
    followers: Sequence[str] = (),
    interface: str = "",
) -> None:
    """Running it again adds names. It keeps their passwords, and with no `room` their rooms."""
    if both := set(followers) & {FACILITATOR, *tables}:
        raise BadInput("the follower {name} needs a name of its own", name=min(both))
    server = folder.absolute() / "mosquitto"
    if not re.fullmatch(r"[^\s#]+", str(server)):
        raise BadInput(
            "Mosquitto cannot name a folder with a space or a # in it: {path}", path=server
        )
    openssl, passwd = program("openssl", "openssl"), program("mosquitto_passwd", "mosquitto")
    folder.mkdir(mode=0o711, parents=True, exist_ok=True)
    server.mkdir(mode=0o700, exist_ok=True)
    _certify(openssl, server, broker.host)
    for name in (FACILITATOR, *tables, *followers):
        (keys := folder / "keys" / name).mkdir(mode=0o700, parents=True, exist_ok=True)
        shutil.copyfile(server / "broker.pem", keys / CERTIFICATE_FILE)
        if not (keys / PASSWORD_FILE).exists():
            write_atomically(keys / PASSWORD_FILE, secrets.token_urlsafe(18) + "\n")
    _hash_passwords(passwd, folder / "keys", server / "passwords")
    members = _members(folder / "keys", tables, followers, room)
    write_atomically(server / "acl", access_list(members))
    configuration = Template((_SHIPPED / "mosquitto.conf").read_text()).substitute(
        listener=f"{broker.port} {interface}".strip(), folder=server
    )
    write_atomically(server / "mosquitto.conf", configuration, 0o644)


def give_to_service(server: Path) -> None:
    """Mosquitto wants its files to have its own user and group. Only root can see to that."""
    if os.name != "posix" or os.geteuid():
        return
    import pwd

    with suppress(KeyError):
        user = pwd.getpwnam(_SERVICE_USER)
        for path in (server, *server.iterdir()):
            os.chown(path, user.pw_uid, user.pw_gid, follow_symlinks=False)


def _members(
    keys: Path, tables: Sequence[str], followers: Sequence[str], room: str | None
) -> dict[str, Access]:
    """Each name's access is kept beside its password, so that deleting its folder ends both."""
    members = {}
    for password in keys.glob(f"*/{PASSWORD_FILE}"):
        if (name := password.parent.name) == FACILITATOR:
            continue
        parse_name(name)  # A folder called `+` would open every table's topics.
        file = password.with_name(_ACCESS_FILE)
        access = read_json(file, Access) or Access(room or USUAL_ROOM)
        if name in (*tables, *followers):
            access = Access(room or access.room, is_follower=name in followers)
        write_json(file, access)
        members[name] = access
    return members


def _certify(openssl: str, server: Path, host: str) -> None:
    """Makes a self-signed certificate. It is no authority, so its key can sign no other."""
    certificate = str(server / "broker.pem")
    try:
        kind, check, host = "IP", "-checkip", str(ip_address(host))
    except ValueError:
        kind, check, host = "DNS", "-checkhost", host.encode("idna").decode()
        if not re.fullmatch(r"[a-z0-9._-]+", host):
            raise BadInput("{name!r} is no host name", name=host[:60]) from None
    if Path(certificate).exists():
        # Newer versions of OpenSSL also exit with 1 if the host does not match.
        asking = [openssl, "x509", "-in", certificate, "-noout", check, host]
        answer = subprocess.run(asking, capture_output=True, text=True)
        if "does NOT match" in answer.stdout:
            raise BadInput(
                "{path} is for another host than {host}; choose another folder",
                path=certificate,
                host=host,
            )
        if answer.returncode:
            raise BadInput("{path} holds no certificate in the PEM format", path=certificate)
        return
    _run(
        *(openssl, "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1"),
        *("-nodes", "-days", str(_VALID_DAYS), "-subj", "/CN=tactiboard room"),
        *("-addext", f"subjectAltName={kind}:{host}"),
        *("-addext", "basicConstraints=critical,CA:FALSE"),
        *("-keyout", str(server / "broker.key"), "-out", certificate),
    )


def _hash_passwords(passwd: str, keys: Path, target: Path) -> None:
    """The passwords go through a file, since anybody can read a program's arguments."""
    files = sorted(keys.glob(f"*/{PASSWORD_FILE}"))
    lines = "".join(map(_password_line, files))
    with TemporaryDirectory(dir=target.parent) as scratch:
        write_atomically(draft := Path(scratch, "passwords"), lines)
        _run(passwd, "-U", str(draft))
        draft.replace(target)


def _password_line(file: Path) -> str:
    """mosquitto_passwd would cut a password at a colon, and take a second line for a new user."""
    password = read_text(file).strip()
    if not re.fullmatch(r"[^:\n]+", password):
        raise BadInput(
            "{path} must hold one line with no colon; delete it to get a new password", path=file
        )
    return f"{file.parent.name}:{password}\n"


def _run(*command: str) -> None:
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise Failure("{program} failed: {said}", program=command[0], said=done.stderr.strip())
