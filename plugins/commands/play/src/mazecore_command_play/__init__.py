"""The playground: one page, and two back ends that both call `service.answer`.

`server` calls it in a process of its own. In a site from `export`, a worker calls it under Pyodide.
"""
