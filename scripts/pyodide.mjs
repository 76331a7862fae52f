// The part of pyodide.sh that runs in Node, from a folder with the wheels and the tests.
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/work", import.meta.dirname);
pyodide.globals.set("arguments", pyodide.toPy(process.argv.slice(2)));
process.exitCode = await pyodide.runPythonAsync(`
import os, shutil, site
from glob import glob

os.chdir("/work")
shutil.unpack_archive(*glob("wheels/micropip-*"), site.getsitepackages()[0], "zip")
import micropip

wheels = [f"emfs:{path}" for path in glob("/work/wheels/*") if "micropip" not in path]
await micropip.install(wheels, deps=False)
import hanoi_fast as hf, pytest

assert hf.BACKEND == "python"
assert hf.hanoi(26)[2**25 - 1].tolist() == [26, 0, 2]  # Elsewhere, threads would fill so many.
hf.show(4, "page.html")
hf.show(4, "still.svg")
os.environ["HANOI_FAST_BACKEND"] = "python"  # The tests then ask for no extension.
int(pytest.main(["-q", "--capture=sys", *arguments]))
`);
