package console_test

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

const members = "SELECT count(*) FROM ledger WHERE member_id IS NOT NULL"

func TestAChangeOnItsWayCannotBeCancelledOrSentTwice(t *testing.T) {
	f := setUp(t)
	gate := f.gate()
	f.shop.Record(With(Order("mug", yesterday, 1, "10"), Vars{"memberId": "m1"}))
	f.signIn(f.shop.Admin)
	f.press("Operations", "Statistics", "Erase a member")

	// Until it is sent, Enter does nothing and Cancel does cancel.
	erasure := gate.hold("memberErase")
	f.enter("Member ID", "m1")
	f.keys(kb.Enter)
	f.press("Cancel")
	f.see("dialog")
	Equal(t, erasure.arrived.Load(), 0)

	f.press("Erase a member")
	f.enter("Member ID", "m1")
	f.press("Erase")
	erasure.await()
	f.see("dialog form button:disabled", "Cancel", "Erase")
	f.run(`document.querySelector("dialog form").requestSubmit(), document.querySelectorAll("dialog button").forEach((b) => b.click())`)
	f.keys(kb.Escape + kb.Escape + kb.Escape)
	f.run("history.back()")
	f.see("h2:not(dialog *)", "Ranking runs")
	f.see("dialog[open] h2", "Erase a member")

	erasure.release()
	f.told("good", "The member is erased from 1 event.")
	f.see("dialog")
	Equal(t, erasure.arrived.Load(), 1)
	Equal(t, f.shop.Select(members), "0")
}

func TestAServerThatHangsIsReported(t *testing.T) {
	f := setUp(t)
	gate := f.gate()
	f.stock()

	first := gate.hold("role shop")
	f.open("key=" + f.shop.Admin.Key)
	first.await()
	f.read("Loading…")
	f.run("expireTimers()")
	f.see("[role=alert]", "The server did not answer within 20 seconds.")
	first.release()
	f.press("Try again")
	f.see(names, "Mug", "Kettle", "Lamp")

	// Nobody knows what became of a change, and the form is free again.
	rebuild := gate.hold("rankingsRebuild")
	f.press("Operations", "Rebuild lists", "Rebuild")
	rebuild.await()
	f.run("expireTimers()")
	f.see("dialog [role=alert]", "The server did not answer within 60 seconds. The change may have been made all the same, so look before you send it again.")
	f.press("Cancel")

	// A query that the server is too busy for is sent twice more.
	const busy = `{"errors": [{"message": "The server is busy.", "extensions": {"code": "BUSY"}}]}`
	gate.answer("formulas {", 3, busy)
	f.press("Formulas")
	f.see("[role=alert]", "The server is busy.")
	gate.answer("formulas {", 2, busy)
	f.press("Try again")
	f.see("h1", "Formulas")
}

func TestOnlyWhatWasChangedIsSent(t *testing.T) {
	f := setUpWithWorkers(t)
	f.signIn(f.shop.Admin)
	other := f.anotherTab()
	for _, tab := range []*fixture{f, other} {
		tab.press("Operations", "Images", "Change")
	}
	other.enter("Opacity (%)", "60")
	other.press("Save")
	other.told("good", "The watermark is saved. Previews are being remade.")
	f.attach(f.pictureFile())
	f.press("Save")
	f.await(loaded(".logo"), "true")
	Equal(t, f.shop.Admin.Query("{ watermark { opacity } }", nil).Text("watermark.opacity"), "0.6")

	// The other tab's page knows of no logo, but its form starts from fresh values.
	other.press("Change", "Remove the logo", "Remove the logo", "Save")
	other.told("info", "The watermark is as it was.")
	other.press("Change", "Remove the logo")
	other.attach(f.pictureFile())
	other.press("Save")
	other.refused("removeLogo", "give a logo or “Remove the logo”, not both")

	other.press("Cancel", "Change")
	other.enter("Opacity (%)", "11")
	f.mutate(`watermarkUpdate(opacity: 0.77)`)
	other.press("Save")
	other.see(conflict, "The opacity is now 77%.")

	// A webhook's address and topics are apart in the same way, and two edits of one of them conflict.
	id := f.webhook("https://a.invalid/")
	f.press("Webhooks", "Edit", "Preview failed")
	f.mutate(`webhookUpdate(id: ` + id + `, url: "https://b.invalid/")`)
	f.press("Save")
	f.see("td .address, td .badge", "https://b.invalid/", "Rankings published", "Preview failed")
	f.press("Edit")
	f.enter("Address", "https://c.invalid/")
	f.mutate(`webhookUpdate(id: ` + id + `, url: "https://d.invalid/")`)
	f.press("Save")
	f.see(conflict, "The address went from https://b.invalid/ to https://d.invalid/.")
	f.press("Save anyway")
	f.see("td .address", "https://c.invalid/")
}

func TestWhatChangedNothingIsNoSuccess(t *testing.T) {
	f := setUpWithWorkers(t)
	f.shop.Record(With(Order("mug", yesterday, 1, "10"), Vars{"memberId": "m1"}))
	f.signIn(f.shop.Admin)

	f.press("Operations", "Statistics", "Erase a member")
	f.enter("Member ID", "M1")
	f.press("Erase")
	f.refused("memberId", "No event or message has this ID, so none was changed. IDs are case-sensitive.")
	f.await("document.activeElement.name", "memberId")
	f.enter("Member ID", "m2")
	f.see("dialog [role=alert], dialog [aria-invalid]")
	f.press("Cancel")
	Equal(t, f.shop.Select(members), "1")

	f.mutate(`webhookCreate(url: "https://a.invalid/", topics: [PREVIEW_FAILED])`)
	f.press("Webhooks", "Retry failed")
	f.see("dialog .notice, dialog .primary:not([hidden])", "None of its events awaits review, so there is nothing to retry.")

	f.press("Cancel", "Formulas", "Start an experiment", "Save the split")
	f.see(".toast.info", "No formula has a share, so no experiment was started.")
	f.see(".toast.good")
	Equal(t, f.shop.Select("SELECT count(*) FROM audit_log WHERE action IN ('experimentSet', 'webhookEventsRetry')"), "0")
}
