"""The client's one clock. Call it as `clock.now()`, so that a test can stop it here for every module."""

from time import monotonic

now = monotonic
