"""Bomber rules: a raid that meets fighters is flown out as an air battle."""
