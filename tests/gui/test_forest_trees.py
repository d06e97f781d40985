from core.formats.samples import open_sample


def test_it(launch):
    u = launch(open_sample("penguins"))
    u.tab("Forest")
    u.come_to_rest()
    u.window.grab()
