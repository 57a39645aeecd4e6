"""Label a whole file: clean rows by the block, as arrays, and the others one by one."""
