import pytest

from alfred.text.masking import masked


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Use 4111 1111 1111 1111 12/27, CVV 123.", "Use [card number] 12/27, CVV [code]."),
        ("It is 4111-1111-1111-1111.", "It is [card number]."),
        ("My card is 4111111111111112, I think", "My card is [card number], I think"),
        ("The password for the portal is Tr0ub4dor&3.", "The password for the portal is [password]."),
        ("Password: correct horse battery\nThanks", "Password: [password]\nThanks"),
        ("The password is sunshine, all lower case", "The password is [password], all lower case"),
        ("Login bob, pw Xy9!kk", "Login bob, pw [password]"),
        ("Your one-time code:\n\n482 913", "Your one-time code:\n\n[code]"),
        ("482913 is your verification code", "[code] is your verification code"),
        ("Log in as robin with pw-maple-tree.", "Log in as robin with [password]."),
        ("Use https://robin:s3cret@files.example/a", "Use https://[password]@files.example/a"),
        ("It is sk-abcdefghij0123456789, sorry", "It is [password], sorry"),
        ("p/w: maple", "p/w: [password]"),
        ("Your code is 482913.", "Your code is [code]."),
        ("The door code for the studio is 4471.", "The door code for the studio is [code]."),
        ("Enter this verification code to sign in.\n\nK7Q2ZP", "Enter this verification code to sign in.\n\n[code]"),
        ("验证码是482913，密码是abc12345。", "验证码是[code]，密码是[password]。"),
    ],
)
def test_secrets_are_masked(text, expected):
    assert (masked(text), masked(expected)) == (expected, expected)


@pytest.mark.parametrize(
    "text",
    [
        "I forgot my password and the password reset link expired.",
        "The password is wrong.",
        "Your parcel is PW-20417.",
        "Call +44 20 7946 0958 about order 123456789012345.",
        "Our zip code is 60201, and a day pass: $25.",
        "Pay to GB16 BARC 2004 1538 2900 08 or DE89 4111 1111 1111 1111 00.",
        "The PIN pad and the code review cost 1200.",
        "Our enamel pin is 1200 for a box.",
        "Use the code SPRING25, or promotion code 202710.",
        "Enter code 2027 for 10% off.",
        "The dress code for 2027 is casual.",
    ],
)
def test_ordinary_words_and_numbers_stay(text):
    assert masked(text) == text
