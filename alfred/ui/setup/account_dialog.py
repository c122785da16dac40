"""The account pages, as dialogs."""

from PySide6.QtWidgets import QWidget

from alfred.domain.account import Account
from alfred.ui.bridge import Bridge
from alfred.ui.dialogs import Dialog
from alfred.ui.layouts import column
from alfred.ui.setup.account_step import AccountStep
from alfred.ui.setup.new_account import NewAccount
from alfred.ui.wording import tr


def add_account(parent: QWidget, bridge: Bridge) -> None:
    _open(Dialog(parent, tr("Add an account")), NewAccount(bridge, tr("Add an account")))


def edit_account(parent: QWidget, bridge: Bridge, account: Account) -> None:
    dialog, step = Dialog(parent, tr("Account")), AccountStep(bridge, account.address, account)
    step.left.connect(dialog.reject)
    _open(dialog, step)


def _open(dialog: Dialog, page: NewAccount | AccountStep) -> None:
    page.saved.connect(dialog.accept)
    dialog.setLayout(column(page))
    dialog.resize(680, 590)
    dialog.open()
    page.setFocus()
