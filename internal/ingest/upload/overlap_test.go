package upload_test

import (
	"testing"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestAnOlderFileThatDiffersIsAQuestion(t *testing.T) {
	f := newFixture(t)
	f.do("importJobStart(" + f.at(f.read(mugs+"2,CUP,1,3,2025-03-02,bo\n")) + ")")
	id := f.read(header + "1,MUG,5,4.50,2025-03-01,ada\n")
	Equal(t, f.job(id, "questions { required choices { flag value } }"),
		`{"questions":[{"required":true,"choices":[{"flag":"overlap","value":"keep"},{"flag":"overlap","value":"replace"}]}]}`)
	Equal(t, f.try("importJobStart("+f.at(id)+")"), "[WRONG_STATE]")
	f.do("importJobUpdate(" + f.at(id) + `, options: {answers: [{flag: "overlap", value: "replace"}]})`)
	f.do("importJobStart(" + f.at(id) + ")")
	Equal(t, f.Backend.Query(`{ order(id: "1") { units } }`, nil).Text("order.units"), "5")
}
