def test_the_early_offer_is_asked_and_answered_in_a_terminal(upcard):
    # The deal is random, and 30 rounds miss every ten and ace once in a million runs.
    status, printed, _ = upcard.run("play --rules surrender=early", "10\nplay on\ndecline\nstand\n" * 30)
    assert status == 0
    assert "Type surrender, play on, hint, stats or quit." in printed
    assert upcard.json("stats")["rounds"] == 30
    assert upcard.json("audit") == {"ok": True, "problems": []}
