from bc_client.storage import keep_replay


def test_keeping_a_replay_again_never_rewrites_the_file_that_someone_may_be_reading():
    path = keep_replay(b"a night")
    with path.open("r+b") as reader:
        again = keep_replay(b"a night")
        reader.write(b"spoiled")
    assert again.read_bytes() == b"a night"
