"""One guest's stay, from their seat to their last word."""

from bc_client.browser.outgoing import Left, Page, Seated
from bc_client.browser.screen import PageScreen
from bc_client.browser.sentences import PageSentences
from bc_client.guest import Guest
from bc_client.link.connection import JoinFailed
from bc_shared.messages import Refused
from bc_shared.relay import Ended
from bc_shared.text import MAX_CHAT


async def visit_by_page(guest: Guest) -> Ended:
    page = Page(guest)
    try:
        await guest.connection.open()
        page.send(Seated(guest.visit.seat_code, MAX_CHAT))
        await guest.play(PageSentences(guest, page) if guest.visit.plain else PageScreen(guest, page))
        page.send(Left())
    except JoinFailed as refusal:
        reason = str(refusal).replace("Use --watch", 'Tick "Only watch"')
        page.send(Refused(refusal.code, reason, refusal.retry))
    return Ended()
