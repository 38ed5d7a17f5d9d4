from jazh.system.tune_sentences import by_sentence


def test_a_paragraph_is_cut_where_its_sentences_match():
    sources = ["猫 だ 。 &#32; 犬 か ？", "猫 だ 。 犬 だ 。", "猫 。", ""]
    tokens, references = by_sentence(
        [line.split(" ") for line in sources], ["是猫。 是狗吗？", "是猫和狗。", "猫。", "空"]
    )
    assert [" ".join(one) for one in tokens] == ["猫 だ 。", "犬 か ？", "猫 だ 。 犬 だ 。", "猫 。", ""]
    assert [one.strip() for one in references] == ["是猫。", "是狗吗？", "是猫和狗。", "猫。", "空"]


def test_two_sentences_that_became_one_stay_together():
    source = "猫 だ 。 犬 だ 。 &#32; &lt;b&gt; を Python で 100 回 書 き ま し た 。"
    tokens, references = by_sentence([source.split(" ")], ["是猫和狗。用 Python 写了 100 次 <b>。"])
    assert [" ".join(one) for one in tokens] == source.split(" &#32; ")
    assert references == ["是猫和狗。", "用 Python 写了 100 次 <b>。"]
