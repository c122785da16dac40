"""Translates the sentences that the engine words by itself. It stores them in English, as commands print them."""

import re
from functools import cache

from alfred.ui.wording import tr

# Where one begins like another, the longer comes first.
PHRASES = (
    "You marked it as spam.",
    "You marked it as not spam.",
    "Your rule says that mail from this sender is always spam.",
    "Your rule says this sender is never spam.",
    "This sender is one of your VIPs.",
    "It reads like ordinary mail.",
    "It is like mail that you keep.",
    "It is encrypted, so Alfred cannot read it.",
    "Alfred could not read this message, so he left it.",
    "Alfred could not judge this message, so he left it.",
    "Alfred took it for spam, and you undid the move.",
    "He will leave it alone.",
    "Open it in another mail program.",
    "Nothing is known of the sender.",
    "You have answered it.",
    "You wrote it.",
    "The sender may not be who they seem. Ask if you want a draft.",
    "This message gives no address that takes replies. Look in its text for a way to answer.",
    "You have not written to this address.",
    "It gives new bank details: check them on a telephone number that you already have.",
    "It gives your own address as its sender, but is not in your Sent folder.",
    "It has hardly any text, and Alfred cannot read its pictures or files.",
    "It comes from your own address.",
    "You have written to others at {}.",
    "You have written to {}.",
    "It belongs to a conversation in which you wrote.",
    "It comes from your own domain, {}.",
    "The sender's domain, {}, looks like {} but is not.",
    "Your mail provider could not confirm that it comes from {}.",
    "Your mail provider flagged it as spam.",
    "You know {} as {}, but this comes from {}.",
    "The sender's name shows an address at {}, but it comes from {}.",
    "Replies would go to {}, not to the sender.",
    "The attachment “{}” is a program.",
    "It holds text that is hidden from you.",
    "A link leads to a bare network address instead of a named site.",
    "A link shows {} but leads to {}.",
    "It was sent automatically.",
    "It was sent to a mailing list.",
    "It comes from an address that takes no replies.",
    "You are only in Cc.",
    "It is like mail that was marked as spam in your mailbox, with wording such as {}.",
    "It is somewhat like mail that was marked as spam in your mailbox, with wording such as {}.",
    "It is like mail that was marked as spam in your mailbox.",
    "It is somewhat like mail that was marked as spam in your mailbox.",
    "It is like spam, with wording such as {}.",
    "It is somewhat like spam, with wording such as {}.",
    "It is like spam.",
    "It is somewhat like spam.",
    "You marked this message as spam.",
    "You archived this message.",
    "You said that this needs no reply.",
    "You moved this message out of the inbox.",
    "You answered this message elsewhere.",
    "A later message in this conversation has taken its place.",
    "{} asks:",
    "No source that may be quoted answers:",
    "Say what to answer about “{}”.",
    "The draft may not say “{}”. Put that in other words, or type it in.",
    "{} writes in {}, which the model cannot write, so this draft is in English.",
    "What “{}” says on this reads as confidential, so it is not quoted.",
    "The model could not word what “{}” says on this: see Sources.",
    "The translation may not say just what the English does.",
    "The reader could not be downloaded, so no document is quoted and your dictation is not checked.",
    "Worked out",
    "Thank them",
    "Yes, answer in English",
    "Ask which time suits them",
    "Ask for another time",
    "Suggest {}",
    "Your calendar was not checked:",
    "Alfred cannot place “{}” in your calendar.",
    "You are not free {}.",
    "What you told Alfred",
    "Yes, it is attached",
    "Yes, I'll send it later",
    "Yes, ask which time suits them",
    "No, ask for another time",
    "Yes, suggest {}",
    "No, suggest {}",
    "Yes, {}",
    "Yes",
    "No",
    "I don't know yet",
    "Ask them for more details",
    "Alfred does not read this format. Save it as {}.",
    "It is not a Word, Excel, CSV, HTML, PDF, Markdown or text file.",
    "It is a link to a folder, which could lead anywhere. Add that folder itself.",
    "It is a broken link, or no ordinary file.",
    "It cannot be opened. Check its permissions.",
    "Reading your documents",
    "Sorting",
    "Drafting replies",
    "Drafting your reply",
    "Asking for a second opinion",
    "Learning whom you write to",
    "Learning from your mail",
    "Training the spam filter",
    "Fetching older mail",
    "Fetching {}",
    "Downloading {}",
    "Preparing {}",
    "Checking {}",
)


def translated(text: str) -> str:
    """A sentence that is not listed above stays as it is."""
    if tr(PHRASES[0]) == PHRASES[0]:
        return text
    for phrase, pattern in _patterns():
        if found := pattern.search(text):
            words = tr(phrase).format(*(each.replace("” and “", tr("” and “")) for each in found.groups()))
            return translated(text[: found.start()].rstrip()) + words + translated(text[found.end() :].lstrip())
    return text


@cache
def _patterns() -> list[tuple[str, re.Pattern[str]]]:
    """A sentence may stand anywhere in a text. A label, which has no full stop, must be all of it."""
    bounds = {True: r"(?<!\S){}(?!\S)", False: "^{}$"}
    return [
        (each, re.compile(bounds[each.endswith((".", ":"))].format(re.escape(each).replace(r"\{\}", "(.{1,300}?)"))))
        for each in PHRASES
    ]
