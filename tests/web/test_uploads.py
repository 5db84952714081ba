import os

import psutil
import pytest

from web.harness import serving

LOG = "p1,p2\nAh Kd,2c 2d\n"


@pytest.fixture(scope="module")
def server():
    with serving() as client:
        yield client


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on open files")
def test_a_folder_may_have_more_large_files_than_can_be_open(server):
    import resource

    spare = 40
    large = bytes(2**20 + 1)  # A smaller one is held in memory.
    files = [("files", ("photo.bin", large))] * (spare + 10) + [("files", ("a.csv", LOG))]
    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (psutil.Process().num_fds() + spare, before[1]))
    try:
        response = server.post("/api/audit", files=files)
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, before)
    assert response.json().get("deals") == 1, response.text


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("no form at all", "cannot be read"),
        (f'--b\r\nContent-Disposition: form-data; name="files"; filename="a"\r\n\r\n{LOG}', "cut"),
    ],
)
def test_a_broken_form_is_refused(server, content, said):
    headers = {"content-type": "multipart/form-data; boundary=b"}
    response = server.post("/api/audit", content=content, headers=headers)
    assert response.status_code == 400
    assert said in response.json()["message"]
