"""Games in progress: the war, a side game on its own, and the record that both keep."""
