"""`make bench`, or `make bench ONLY="search edit"`. Peers are timed in the same run."""

import os
import sys
import tempfile

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["XDG_STATE_HOME"] = os.environ["XDG_CONFIG_HOME"] = tempfile.mkdtemp()

from core.tree import engine
from tests.benchmarks import cancelling, editing, learner, marking, processes, window

GROUPS = {
    "search": learner.search,
    "shapes": learner.shapes,
    "methods": learner.methods,
    "forest": learner.forests,
    "analysis": learner.analysis,
    "best": learner.best,
    "edit": editing.edits,
    "drag": window.drags,
    "cutoff": window.cutoff,
    "forest-tab": window.forest_tab,
    "touch": window.touches,
    "stall": window.stalls,
    "cancel": cancelling.cancel,
    "image": window.image,
    "launch": processes.launch,
    "commands": processes.commands,
    "mark": marking.mark,
    "memory": processes.memory,
}

engine.compiled()
for name in sys.argv[1:] or GROUPS:
    print(f"\n{GROUPS[name].__doc__}", flush=True)
    GROUPS[name]()
