"""Test a user's program against proven answers: choose the inputs, run it, judge its output."""
