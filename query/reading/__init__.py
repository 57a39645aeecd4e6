"""Users' files, in.

`source` turns bytes into lines. `detect` looks at a sample and returns a `Plan`. A format's module
follows the plan to read `Block`s. `inputs` joins these steps.
"""
