import grp
import os
import pwd
import re
import shlex
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from support.fake_programs import fake_program
from support.programs import ROOT, require
from tactiboard.cli import run
from tactiboard.model.errors import Failure
from tactiboard.storage.settings import read_settings
from tactiboard.tools.appliance import displays, system
from tactiboard.tools.appliance.files import (
    POLKIT_PATH,
    SYSTEM_SETTINGS,
    UDEV_PATH,
    UNIT,
    UNIT_PATH,
)

USERS = {"root": 0, "marie": 1000, 'x" || "1': 1001}


CONFIG = b"# caf\xe9\r\ndtparam=audio=on\r\n[cm4]\r\notg_mode=1\r\n"
COMMAND_LINE = b"console=tty1 rootwait\n"
SETTINGS = "home/marie/.local/share/tactiboard/settings.toml"


def account(name):
    """Files can be given only to oneself, so an ordinary user's number is the tester's."""
    uid = USERS[name] and (os.getuid() or USERS[name])
    return SimpleNamespace(pw_uid=uid, pw_gid=os.getgid(), pw_dir=f"/home/{name}")


@pytest.fixture(autouse=True)
def commands(tmp_path, monkeypatch):
    """A computer with its own users and groups, whose systemctl and udevadm only keep a log."""
    monkeypatch.setattr(pwd, "getpwnam", account)
    have_groups(monkeypatch, "audio", "dialout", "gpio", "spi", "sudo")
    monkeypatch.setenv("SUDO_USER", "marie")
    monkeypatch.delenv("TACTIBOARD_HOME")
    log = tmp_path / "commands"
    log.touch()
    for name in ("systemctl", "udevadm"):
        fake_program(tmp_path / "bin", name, f'echo {name} "$@" >> "{log}"')
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    return log


@pytest.fixture
def root(tmp_path):
    return tmp_path / "root"


def have_groups(monkeypatch, *names):
    monkeypatch.setattr(grp, "getgrall", lambda: [SimpleNamespace(gr_name=name) for name in names])


def install(root, *options):
    return run(["install", "--root", str(root), *options])


def unit_lines(root):
    return (root / UNIT_PATH).read_text().splitlines()


def test_the_unit_plays_as_the_user_behind_sudo_and_never_stops_trying(root):
    assert install(root) == 0
    assert {
        "User=marie",
        "SupplementaryGroups=gpio spi audio dialout",
        "Restart=always",
        "WatchdogSec=90",
        "StartLimitIntervalSec=0",
        'Environment="TACTIBOARD_POWER_OFF=systemctl poweroff"',
    } <= set(unit_lines(root))
    [start] = [line for line in unit_lines(root) if line.startswith("ExecStart=")]
    *command, last, option = shlex.split(start.removeprefix("ExecStart="))
    assert (last, option) == ("play", "--unattended")
    assert subprocess.run([*command, last, option, "--help"], capture_output=True).returncode == 0
    assert subprocess.run([*command, "--version"], capture_output=True).returncode == 0


def test_the_console_is_served_only_when_asked_for(root):
    assert install(root, "--web") == 0
    assert any(line.endswith(" --web --host 0.0.0.0") for line in unit_lines(root))


@pytest.mark.parametrize(("port", "privileged"), [(80, True), (8080, False)])
def test_only_a_low_port_gets_the_right_to_bind_one(root, port, privileged):
    assert install(root, "--web", "--port", str(port)) == 0
    assert any(line.endswith(f" --port {port}") for line in unit_lines(root))
    assert ("AmbientCapabilities=CAP_NET_BIND_SERVICE" in unit_lines(root)) == privileged


def test_systemd_finds_nothing_wrong_with_the_unit_even_with_awkward_paths(
    root, tmp_path, monkeypatch
):
    python = fake_program(tmp_path / "jeux 100%n é", "python", "")
    monkeypatch.setattr(sys, "executable", str(python))
    assert install(root, "--home", "/srv/toy library%z") == 0
    assert 'Environment="TACTIBOARD_HOME=/srv/toy library%%z"' in unit_lines(root)
    verify = [require("systemd-analyze"), "verify", "--recursive-errors=no", root / UNIT_PATH]
    done = subprocess.run(verify, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_staging_enables_the_unit_runs_nothing_and_can_be_repeated(root, commands):
    assert install(root) == install(root) == 0
    link = root / "etc/systemd/system/multi-user.target.wants" / UNIT
    assert link.readlink() == Path("/", UNIT_PATH)
    written = {path for path in root.rglob("*") if path.is_symlink() or path.is_file()}
    names = (UNIT_PATH, UDEV_PATH, POLKIT_PATH, *SYSTEM_SETTINGS)
    assert written == {link, *(root / name for name in names)}
    assert commands.read_text() == ""


def test_modem_manager_is_told_to_leave_the_pico_alone(root):
    install(root)
    rule, naming = [line for line in (root / UDEV_PATH).read_text().splitlines() if line[0] != "#"]
    assert naming.endswith('SYMLINK+="tactiboard-pico"')
    ids = {'ATTRS{idVendor}=="2e8a"', 'ATTRS{idProduct}=="0005|101f"'}
    assert ids <= set(naming.split(", "))
    assert {*ids, 'ENV{ID_MM_DEVICE_IGNORE}="1"'} <= set(rule.split(", "))


def test_that_user_may_power_off(root):
    install(root)
    rule = (root / POLKIT_PATH).read_text()
    assert 'subject.user == "marie" &&' in rule
    assert 'action.id == "org.freedesktop.login1.power-off"' in rule


@pytest.mark.parametrize("options", [[], ["--web"]])
def test_only_a_table_with_a_console_may_change_the_network(root, options):
    install(root, *options)
    assert ("Environment=TACTIBOARD_KEEPS_WIFI=1" in unit_lines(root)) == bool(options)
    assert ("NetworkManager" in (root / POLKIT_PATH).read_text()) == bool(options)


def test_a_group_that_the_computer_lacks_is_left_out(root, monkeypatch):
    have_groups(monkeypatch, "dialout", "audio")
    install(root)
    assert "SupplementaryGroups=audio dialout" in unit_lines(root)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--user", "root"], "must not run as root"),
        (["--user", "paul"], "no user 'paul'"),
        (["--user", 'x" || "1'], "cannot run a service as"),
        (["--home", "/srv\nUser=root"], "cannot name the path"),
        (["--port", "80"], "goes with --web"),
        (["--board", "reed", "--size", "8"], "reed"),
        (["--display", "usb:"], "names no one display"),
        (["--display", "usb:a -b vr"], "names no one display"),
        (["--display", "usb:serialNumber=1"] * 2, "each of them once"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(root, capsys, options, message):
    assert install(root, *options) == 2
    assert message in capsys.readouterr().err
    assert not root.exists()


def test_a_folder_that_cannot_be_made_is_named(root, capsys):
    root.mkdir()
    (root / "etc").touch()
    assert install(root) == 1
    assert f"cannot write {root}/etc" in capsys.readouterr().err


def files_under(root):
    return {
        path: path.is_symlink() or path.read_bytes()
        for path in root.rglob("*.*")
        if not path.is_dir()
    }


@pytest.fixture(params=["boot/firmware", "boot"])
def boot(root, request):
    (folder := root / request.param).mkdir(parents=True)
    (folder / "config.txt").write_bytes(CONFIG)
    (folder / "cmdline.txt").write_bytes(COMMAND_LINE)
    return folder


def settings_for(model, config):
    """Reads config.txt as the firmware does, with its filters."""
    found, applies = {}, True
    for line in config.decode("latin-1").splitlines():
        if line.startswith("["):
            applies = line in ("[all]", f"[{model}]")
        elif applies and "=" in line:
            name, _, value = line.rpartition("=")
            found[name] = value
    return found


@pytest.mark.parametrize(
    ("model", "mhz"), [("pi3", "400"), ("pi02", "400"), ("pi4", "500"), ("pi5", None)]
)
def test_spi_is_switched_on_and_keeps_its_speed_on_each_model(root, boot, model, mhz):
    assert install(root) == 0
    settings = settings_for(model, (boot / "config.txt").read_bytes())
    assert (settings["dtparam=spi"], settings.get("core_freq_min")) == ("on", mhz)
    wanted = b"console=tty1 rootwait spi_bcm2835.polling_limit_us=50\n"
    assert (boot / "cmdline.txt").read_bytes() == wanted


def test_installing_again_changes_nothing_and_undoing_keeps_the_owners_lines(root, boot):
    before = files_under(root)
    install(root)
    with (boot / "config.txt").open("ab") as config:
        config.write(b"core_freq_min=250\n")
    once = files_under(root)
    install(root)
    assert files_under(root) == once
    assert install(root, "--undo") == install(root, "--undo") == 0
    kept = CONFIG + b"[all]\ncore_freq_min=250\n"
    assert files_under(root) == before | {boot / "config.txt": kept}


@pytest.mark.parametrize(
    "edit",
    [
        (b"# End of tactiboard's lines.", b"gpu_mem=16"),
        (b"dtparam=spi=on", b"dtparam=spi=on\ngpu_mem=16"),
    ],
)
def test_a_line_of_the_owners_among_ours_outlives_upgrading_and_undoing(root, boot, edit):
    install(root)
    config = boot / "config.txt"
    config.write_bytes(config.read_bytes().replace(*edit))
    for options in ([], [], ["--undo"]):
        install(root, *options)
        assert settings_for("pi4", config.read_bytes())["gpu_mem"] == "16"


@pytest.mark.parametrize("line_end", [b"\r\n", b" \n", b"\n\n"])
def test_our_lines_are_still_known_after_an_editor_has_saved_them(root, boot, line_end):
    install(root)
    config = boot / "config.txt"
    config.write_bytes(CONFIG + config.read_bytes().removeprefix(CONFIG).replace(b"\n", line_end))
    install(root)
    assert config.read_bytes().count(b"dtparam=spi=on") == 1
    install(root, "--undo")
    assert "dtparam=spi" not in settings_for("pi4", config.read_bytes())


def test_the_owners_own_polling_limit_is_left_alone(root, boot):
    (boot / "cmdline.txt").write_text(own := "rootwait spi_bcm2835.polling_limit_us=500")
    for options in ([], ["--undo"]):
        install(root, *options)
        assert (boot / "cmdline.txt").read_text() == own


def test_the_board_is_described_once_and_the_settings_outlive_undoing(root, capsys):
    assert install(root, "--size", "8") == install(root, "--board", "hall") == 0
    for path in (root / SETTINGS, (root / SETTINGS).parent):
        assert path.stat().st_uid == account("marie").pw_uid
    assert install(root, "--size", "6") == 2
    assert "already describes a hall board of size 8" in capsys.readouterr().err
    install(root, "--undo")
    assert read_settings(root / SETTINGS).shape.size == 8


@pytest.mark.parametrize(("example", "spi"), [("gpio-matrix", b"off"), ("mcp23017", b"on")])
def test_another_makers_board_may_open_i2c_and_keeps_the_pins_of_spi(
    root, monkeypatch, example, spi
):
    have_groups(monkeypatch, "i2c", "dialout")
    for path, content in (
        (root / "boot/config.txt", CONFIG),
        (root / SETTINGS, (ROOT / "docs" / "boards" / f"{example}.toml").read_bytes()),
    ):
        path.parent.mkdir(parents=True)
        path.write_bytes(content)
    assert install(root) == 0
    assert "SupplementaryGroups=i2c dialout" in unit_lines(root)
    assert re.findall(rb"spi=(\w+)", (root / "boot/config.txt").read_bytes()) == [spi]
    install(root, "--undo")
    assert (root / "boot/config.txt").read_bytes() == CONFIG


def test_each_display_has_a_brltty_until_others_are_named_or_the_table_is_removed(root):
    def devices():
        texts = [(root / name).read_text() for name in displays.PATHS if (root / name).exists()]
        return [re.findall(r"(?:--braille-device |host=)(\S+)", text) for text in texts]

    assert install(root, *(f"--display=usb:serialNumber={name}" for name in "ABC")) == 0
    three = [["usb:serialNumber=A"], ["usb:serialNumber=B", ":1"], ["usb:serialNumber=C", ":2"]]
    assert devices() == three
    install(root)
    assert devices() == three
    install(root, "--display=bluetooth:00:11:22:33:44:55", "--display=usb:serialNumber=A")
    assert devices() == [["bluetooth:00:11:22:33:44:55"], ["usb:serialNumber=A", ":1"]]
    install(root, "--undo")
    assert files_under(root) == {}


def test_checking_refuses_a_console_that_cannot_be_loaded(root, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "tactiboard.web.server.server", None)
    assert install(root, "--check") == 0
    assert install(root, "--check", "--web") == 1
    assert "the console needs an extra" in capsys.readouterr().err


def test_checking_writes_nothing(root):
    assert install(root, "--check", "--board", "reed") == 0
    assert not root.exists()


def test_activating_reloads_the_rules_and_then_starts_the_table(commands):
    system.activate()
    assert commands.read_text().splitlines() == [
        "udevadm control --reload",
        "udevadm trigger --subsystem-match=tty",
        "systemctl daemon-reload",
        "systemctl restart tactiboard.service",
    ]


def test_the_table_starts_even_where_udev_does_not_run(commands, tmp_path):
    fake_program(tmp_path / "bin", "udevadm", "exit 1")
    system.activate()
    assert commands.read_text().endswith("systemctl restart tactiboard.service\n")


def test_a_refusal_from_systemctl_is_passed_on(tmp_path):
    fake_program(tmp_path / "bin", "systemctl", "echo no bus >&2; exit 1")
    with pytest.raises(Failure, match=r"`systemctl daemon-reload` failed \(no bus\)"):
        system.activate()
