"""The processes that do a server's long jobs, so that no child's move waits for one."""
