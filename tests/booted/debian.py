"""A Debian 13 in a folder, in which `install.sh` is run, and the disk that is made of it."""

import fcntl
import hashlib
import os
import shutil
import ssl
import subprocess
from pathlib import Path

from platformdirs import user_cache_path

from support.programs import ROOT, require

USER = "marie"
CHECKOUT = f"/home/{USER}/tactiboard"

_RELEASE = "trixie"
# What Raspberry Pi OS Lite has as well, and the agent that runs our commands. There is no Python.
_PACKAGES = (
    "linux-image-amd64 initramfs-tools systemd-sysv udev dbus sudo ca-certificates avahi-daemon "
    "libnss-mdns network-manager wpasupplicant dnsmasq-base iw iproute2 qemu-guest-agent"
)
_FIRST_FILES = {
    # A small initrd saves an emulated processor many seconds at each boot.
    "etc/initramfs-tools/conf.d/small": "MODULES=list\n",
    "etc/initramfs-tools/modules": "virtio_pci\nvirtio_blk\next4\n",
    "etc/dpkg/dpkg.cfg.d/quick": "force-unsafe-io\npath-exclude=/usr/share/locale/*\n",
}
_LATER_FILES = {
    "etc/fstab": "/dev/vda / ext4 defaults,noatime 0 1\n",
    "usr/sbin/policy-rc.d": "#!/bin/sh\nexit 101\n",  # No package starts its daemon here.
    # As on Raspberry Pi OS.
    "usr/lib/systemd/journald.conf.d/40-volatile.conf": "[Journal]\nStorage=volatile\n",
    "etc/hostname": "raspberrypi\n",
    "etc/hosts": "127.0.0.1 localhost\n127.0.1.1 raspberrypi\n",
}
_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin"
_CACHE = user_cache_path("tactiboard-tests")
_LONGEST_S = 1500

# The mounts are private, so they end with the command and never lie in a folder that is deleted.
_ENTER = """
mount -t proc proc "$0/proc" && mount --rbind /dev "$0/dev" && mount -t tmpfs tmpfs "$0/run" &&
exec chroot "$0" sh -c "$1"
"""


class Debian:
    """A fresh copy, with two users and this checkout. It has the network, and does not run."""

    def __init__(self, root):
        self.root = root
        subprocess.run(["cp", "-a", _bare_root(), root], check=True, timeout=_LONGEST_S)
        self.write(_LATER_FILES)
        self._variables = {"PATH": _PATH, "LC_ALL": "C.UTF-8"} | self._way_to_the_packages()
        self.path("usr/sbin/policy-rc.d").chmod(0o755)
        self.output(f"useradd --create-home {USER} && useradd --create-home paul")
        for name in checkout_files():
            (copy := self.path(f"{CHECKOUT}/{name}")).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy)

    def close(self):
        shutil.rmtree(self.root)

    def path(self, name):
        return self.root / name.lstrip("/")

    def write(self, files):
        _write(self.root, files)

    def run(self, line):
        """A line of shell, as root. Its errors are in `stdout` too."""
        unshare = ["unshare", "--mount", "--pid", "--kill-child", "sh", "-c"]
        return subprocess.run(
            [*unshare, _ENTER, self.root, line],
            env=self._variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=_LONGEST_S,
        )

    def output(self, line):
        done = self.run(line)
        assert done.returncode == 0, done.stdout
        return done.stdout.strip()

    def install(self, options="", *, by=USER):
        return self.run(f"SUDO_USER={by} {CHECKOUT}/install.sh {options}")

    def make_image(self, folder):
        """What a `Machine` boots."""
        folder.mkdir(parents=True)
        for name, pattern in (("kernel", "boot/vmlinuz-*"), ("initrd", "boot/initrd.img-*")):
            shutil.copy(next(self.root.glob(pattern)), folder / name)
        command = [require("mkfs.ext4"), "-q", "-d", self.root, folder / "disk", "3G"]
        subprocess.run(command, check=True, timeout=_LONGEST_S)

    def _way_to_the_packages(self):
        """They come by way of this computer's network, perhaps through a proxy."""
        shutil.copy("/etc/resolv.conf", self.path("etc/resolv.conf"))
        variables = {
            name: value
            for name, value in os.environ.items()
            if name.lower().endswith("_proxy") or name == "PIP_INDEX_URL"
        }
        if authorities := os.environ.get("PIP_CERT") or ssl.get_default_verify_paths().cafile:
            shutil.copy(authorities, self.path("etc/authorities.pem"))
            variables["PIP_CERT"] = "/etc/authorities.pem"
        return variables


def checkout_files():
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(listing, cwd=ROOT, text=True).split("\0")
    return sorted(name for name in names if (ROOT / name).is_file())


def _bare_root():
    """Made once, since that takes minutes. Another recipe gets another folder."""
    recipe = hashlib.sha256(repr((_PACKAGES, _FIRST_FILES)).encode()).hexdigest()[:8]
    root, draft = _CACHE / f"{_RELEASE}-{recipe}", _CACHE / "draft"
    _CACHE.mkdir(parents=True, exist_ok=True)
    with (_CACHE / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not root.exists():
            shutil.rmtree(draft, ignore_errors=True)
            _bootstrap(draft)
            draft.rename(root)
    return root


def _bootstrap(root):
    _write(root, _FIRST_FILES)
    include = f"--include={','.join(_PACKAGES.split())}"
    command = [require("debootstrap"), "--variant=minbase", include, _RELEASE, root]
    done = subprocess.run(
        ["unshare", "--mount", *command], capture_output=True, text=True, timeout=_LONGEST_S
    )
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr
    for package in root.glob("var/cache/apt/archives/*.deb"):
        package.unlink()


def _write(root, files):
    for name, text in files.items():
        (path := Path(root, name.lstrip("/"))).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
