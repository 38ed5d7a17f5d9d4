from jazh.system.tune_sentences import by_sentence


def test_a_paragraph_is_cut_where_both_sides_have_as_many_sentences():
    sources = ["猫 だ 。 &#32; 犬 か ？", "猫 だ 。 犬 だ 。", "猫 。", ""]
    tokens, references = by_sentence(
        [line.split(" ") for line in sources], ["是猫。 是狗吗？", "是猫和狗。", "猫。", "空"]
    )
    assert [" ".join(one) for one in tokens] == ["猫 だ 。", "犬 か ？", "猫 だ 。 犬 だ 。", "猫 。", ""]
    assert [one.strip() for one in references] == ["是猫。", "是狗吗？", "是猫和狗。", "猫。", "空"]
