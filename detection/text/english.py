"""English function words, as normalised forms."""

FUNCTION_WORDS = frozenset(
    """the and of to that it with for this which are be have has not you they we he she his their from by
    or but is was were would can been there what when my i
    a an these those some any each every all both either neither no nor such other another own same
    me mine myself us our ours ourselves your yours yourself yourselves him himself her hers herself its
    itself them theirs themselves one who whom whose where why how whether while if then than so because
    as although though unless until since thus however also too very just only even still yet more most
    much many am being had having do does did doing will shall should could may might must cannot at in
    on into onto upon about above below over under up down out off through between among against before
    after during within without toward towards here now again ever im ive dont doesnt didnt isnt arent
    wasnt werent cant couldnt wont wouldnt shouldnt thats theres theyre youre hes shes s t""".split()  # noqa: SIM905
)
