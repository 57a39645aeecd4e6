"""Users' files, in and out.

`source` turns bytes into lines. `detect` looks at a sample and returns a `Plan`. A format's module
follows the plan to read `Block`s, and writes them with their answers. `inputs` joins the steps of
reading, and `outputs` those of writing.
"""
