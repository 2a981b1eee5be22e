import sys
from pathlib import Path

import pytest
import torch

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tools" / "pytorch"))
torch.set_num_threads(1)


@pytest.fixture(scope="session")
def goldens():
    return ROOT / "tests" / "golden"
