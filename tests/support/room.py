"""Tables, a facilitator's page and plain MQTT clients on a test's own Mosquitto."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from datetime import timedelta
from random import Random

from paho.mqtt import client as mqtt

from support.waiting import wait_until
from tactiboard.storage.archive import Archive
from tactiboard.storage.database import FILE_NAME
from tactiboard.tools.broker.trial import play_a_move, simulated_table

ROOM = "class"
TACTIBOARD = ("-m", "tactiboard")
# On a busy machine, a table that is pushed off the broker takes longer than usual to come back.
SLOW_TO_CALL_LOST = (
    "-c",
    "from tactiboard import cli; from tactiboard.room import payloads;"
    "payloads.BLIP_S = 20; cli.main()",
)


def start(broker, name, *arguments, program=TACTIBOARD):
    """`tactiboard`, in the home that holds that name's keys."""
    return subprocess.Popen(
        [
            sys.executable,
            *program,
            *arguments,
            f"--broker={broker.address}",
            f"--room={ROOM}",
        ],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        bufsize=1,
        env=os.environ | {"TACTIBOARD_HOME": str(broker.home(name))},
    )


def stop(process):
    process.kill()
    process.communicate()


class Simulated:
    """`tactiboard simulate` as a process, driven a line at a time."""

    def __init__(self, broker, name, *options, program=TACTIBOARD):
        arguments = "simulate", "--json", f"--table={name}", *options
        self.process = start(broker, name, *arguments, program=program)
        self.notices = []

    def send(self, line):
        self.process.stdin.write(f"{line}\n")

    def do(self, *lines):
        for line in lines:
            self.send(line)
            self.read_to_the_prompt()

    def read_to_the_prompt(self):
        while (notice := json.loads(self.process.stdout.readline()))["notice"] != "prompt":
            self.notices.append(notice)

    def told(self, kind, **fields):
        wanted = {"notice": kind, **fields}.items()
        return [notice for notice in self.notices if wanted <= notice.items()]

    def hears(self, kind, count=1, **fields):
        wait_until(lambda: self.do("wait 0") or len(self.told(kind, **fields)) >= count)
        return self.told(kind, **fields)[-1]

    def kill(self):
        """What it had printed by then counts as told."""
        if not self.process.stdout.closed:
            self.process.kill()
            self.notices += (json.loads(line) for line in self.process.stdout if line[-1] == "\n")
            self.process.wait()
            self.process.stdout.close()
            with suppress(BrokenPipeError):
                self.process.stdin.close()


class Client:
    """Another program on the broker, which hears all that it may."""

    def __init__(self, broker, name, room=ROOM):
        me, self.heard, granted = broker.member(room, name), [], []
        self.room = room
        self.mqtt = mqtt.Client(mqtt.CallbackAPIVersion.VERSION2, protocol=mqtt.MQTTv5)
        self.mqtt.username_pw_set(name, me.password)
        self.mqtt.tls_set(str(me.authority))
        self.mqtt.on_message = lambda _, __, message: self.heard.append(message)
        self.mqtt.on_subscribe = lambda *_: granted.append(True)
        self.mqtt.connect(*broker.address[:2])
        self.mqtt.subscribe("tactiboard/v1/#", 1)
        self.mqtt.loop_start()
        wait_until(lambda: granted)

    def publish(self, topic, payload, retain=False):
        """Returns the broker's answer."""
        answers = []
        self.mqtt.on_publish = lambda _, __, ___, reason, ____: answers.append(str(reason))
        data = payload if isinstance(payload, bytes) else json.dumps(payload)
        self.mqtt.publish(f"tactiboard/v1/{self.room}/{topic}", data, 1, retain)
        return wait_until(lambda: answers)[0]

    def payloads(self, topic):
        return [json.loads(each.payload) for each in self.heard if each.topic.endswith(f"/{topic}")]

    def sees(self, topic, condition=lambda payload: True):
        """Waits until the latest payload of that topic meets the condition."""
        return wait_until(lambda: list(filter(condition, self.payloads(topic)[-1:])))[0]

    def close(self):
        self.mqtt.disconnect()
        self.mqtt.loop_stop()


def spread_over_days(home):
    """Moves each game back by a week for each game that followed it."""
    with closing(sqlite3.connect(home / FILE_NAME)) as database, database:
        weeks = "((SELECT max(game) FROM moves) - game)"
        for table in ("events", "moves"):
            database.execute(f"UPDATE {table} SET at = at - 7 * 86400 * {weeks}")


def play_on_three_days(broker):
    for _ in range(3):
        with simulated_table(broker.member(ROOM, "lyon"), broker.home("lyon"), "quads") as sim:
            play_a_move(sim, Random(0))
    spread_over_days(broker.home("lyon"))
    last = Archive(broker.home("lyon")).last_day()
    return [last - timedelta(weeks=weeks) for weeks in range(3)]
