import pytest


@pytest.mark.parametrize("job", ["tiles", "face", "make", "map", "step", "download"])
@pytest.mark.parametrize("junk", [None, 5, "x", [1], {"a": 1}])
def test_odd_requests_are_no_fault(client, job, junk):
    keys = (
        "action",
        "cell",
        "edges",
        "players",
        "shape",
        "index",
        "paper",
        "file",
        "terrain",
        "inventory",
        "locked",
    )
    for body in (
        junk,
        *(
            {"layout": CAMPAIGN, "action": "edit" if job == "map" else "", key: junk}
            for key in keys
        ),
    ):
        assert client.post(f"/api/{job}", json=body).status_code < 500
