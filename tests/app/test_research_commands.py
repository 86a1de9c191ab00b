import re
import subprocess
import sys
import threading

from chat_server import DROPS, judged, says
from research_support import add_guides
from search_server import small_web
from support import CRITERIA, cli, json_lines

pytest_plugins = ["research_support"]
