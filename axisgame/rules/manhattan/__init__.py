"""The bomb programme: the bomb race as each power's side board."""
