"""Builds the fake kernel, and lays out the memory that it shares with a test, as in fake.h."""

import ctypes
import subprocess
from ctypes import Structure, c_double, c_int32, c_int64, c_uint16, c_uint64
from pathlib import Path

NOTHING, GROUND, DISK = -1, -2, -3
TCA9548A, MCP23017, ADS1015 = 1, 2, 3
STAMPS = 1 << 16


class Channel(Structure):
    _fields_ = (("select_pins", c_int32 * 4), ("sensors", c_int32 * 16))


class Contact(Structure):
    _fields_ = (("pin", c_int32), ("other", c_int32), ("closed", c_int32), ("lifts", c_int32))


class I2cChip(Structure):
    _fields_ = (
        ("kind", c_int32),
        ("address", c_int32),
        ("channel", c_int32),
        ("first_input", c_int32),
        ("is_powered", c_int32),
        ("pointer", c_int32),
        ("busy_transfers", c_int32),
        ("registers", c_uint16 * 12),
    )


class Chain(Structure):
    _fields_ = (("load", c_int32), ("clock", c_int32), ("data", c_int32), ("length", c_int32))


class Stamp(Structure):
    _fields_ = (("ns", c_int64), ("what", c_int32), ("level", c_int32))


class Machine(Structure):
    _fields_ = (
        ("fsync_ns", c_int64),
        ("spi_speed", c_double),
        ("noise_counts", c_double),
        ("stamped_pins", c_uint64),
        ("counts", c_double * 256),
        ("converter_fitted", c_int32 * 2),
        ("channels", Channel * 8 * 2),
        ("contacts", Contact * 128),
        ("i2c_chips", I2cChip * 10),
        ("chain", Chain),
        ("multiplexers", c_int32),
        ("common_pins", c_int32 * 8),
        ("converter_bits", c_int32),
        ("helpers_keep_time", c_int32),
        ("unplugged", c_int32),
        ("now_ns", c_int64),
        ("outputs", c_uint64),
        ("latches", c_uint64),
        ("pull_ups", c_uint64),
        ("gpio_calls", c_int64),
        ("spi_calls", c_int64),
        ("i2c_calls", c_int64),
        ("register_accesses", c_int64),
        ("rises", c_int64 * 58),
        ("reads", c_int64 * 58),
        ("stamp_count", c_int64),
        ("stamps", Stamp * STAMPS),
    )


def build_library(folder, compiler="gcc"):
    library = folder / "fake_pi.so"
    sources = sorted(Path(__file__).with_name("fake").glob("*.c"))
    options = "-O2 -Wall -Wextra -shared -fPIC -fvisibility=hidden -U_FORTIFY_SOURCE"
    subprocess.run([compiler, *options.split(), "-o", library, *sources], check=True)
    assert ctypes.CDLL(library).machine_size() == ctypes.sizeof(Machine)
    return library
