package record_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/ask"
)

func TestUnknownTypesThatMayBeSalesAreAsked(t *testing.T) {
	const head = "date,event type,sku,qty,price,order\n"
	for rows, asked := range map[string]bool{
		"2025-01-02,Zahlung,A,1,2,\n2025-01-03,refund,A,1,2,\n":            true,
		"2025-01-02,Zahlung,A,,,\n2025-01-03,refund,A,1,2,\n":              true,
		"2025-01-02,Zahlung,A,1,2,\n2025-01-03,view,A,,,\n":                true,
		"2025-01-02,Till sale,A,1,2,7\n2025-01-03,purchase,A,1,2,8\n":      true,
		"2025-01-02,remove_from_cart,A,1,2,\n2025-01-03,view,A,,2,\n":      false,
		"2025-01-02,share,A,,2,\n2025-01-03,purchase,A,1,2,8\n":            false,
		"2025-01-02,begin_checkout,A,1,2,8\n2025-01-03,purchase,A,1,2,8\n": false,
	} {
		if r := read(t, uk, head+rows, options{}); (r.err != nil) != asked {
			t.Errorf("%q: got %v", rows, r)
		}
	}
}

// Whichever choice is taken, the question is not put again. Where there is a right one, the file is then read.
func TestEveryChoiceSettlesItsQuestion(t *testing.T) {
	files := []string{
		short + "A,1,2,01/02/2025\n", short + "A,1,1.234,2025-01-02\n", short + "caf\xe9,1,2,2025-01-02\n",
		"Product ID,SKU,qty,price,date\n1,A,1,2,2025-01-02\n", "sku,qty,price,date,date\nA,1,2,2025-01-02,2025-01-03\n",
		"sku,qty,price,when\nA,1,2,2025-01-02\n", "sku,price,date\nA,2,2025-01-02\n", "order,sku,qty,date,Kunde's 1\n1,A,1,2025-01-02,5\n",
		"ware,qty,price,date\nA,1,2,2025-01-02\n", "order,ware,date,n\n1,A,2025-01-02,1\n", "sku,qty,price,created_at,image\nA,1,2,2025-01-02,/a.png\n",
		"sku,type,qty,price,date\nA,Basket,1,2,2025-01-02\nB,Rug,1,2,2025-01-02\nC,Pot,1,2,2025-01-02\n",
		"order,sku,qty,total,date\n1,A,1,8,2025-01-02\n1,B,2,8,2025-01-02\n",
		"sku,qty,price,date,status\nA,1,2,2025-01-02,\"Lost, found\"\n", "item_id,behavior_type,time\nA,4,2025-01-02\n",
		"Date,Item,Qty,Gross Sales,Net Sales,Transaction ID,Action\n2025-01-02,Tea,1,3,3,t1,Payment\n2025-01-03,Tea,-1,-3,-3,t2,Refund\n", wooProducts,
	}
	var settles func(file string, opts options, depth int) bool
	settles = func(file string, opts options, depth int) (solved bool) {
		r := read(t, uk, file, opts)
		q, asked := errors.AsType[*ask.Question](r.err)
		if !asked || depth == 0 {
			return r.err == nil && r.Bad == 0
		}
		for _, choice := range q.Choices {
			answered, err := opts.With(choice)
			again := read(t, uk, file, answered).err
			// An encoding that the file is not in is refused in its turn.
			if err != nil || again != nil && choice.Flag != "encoding" && strings.HasPrefix(again.Error(), q.Text) {
				t.Errorf("%q with %+v and %s: still %v %v", file, opts, choice, again, err)
			}
			solved = (again == nil || choice.Flag != "encoding") && settles(file, answered, depth-1) || solved
		}
		return solved
	}
	for _, file := range files {
		if read(t, uk, file, options{}).err == nil || !settles(file, options{}, 3) {
			t.Errorf("%q is not a question that choices settle", file)
		}
	}
}

func TestAFlagForOneFileDoesNotRefuseAnother(t *testing.T) {
	files := []string{"Product ID,SKU,qty,price,date\n1,A,1,2,2025-01-02\n", "id,name\nA,Mug\n"}
	equal(t, outcomes(readAll(t, uk, options{Columns: []string{"product=SKU"}}, files...)), "ORDER A 01-02T00:00 1 200")
	contains(t, outcomes(readAll(t, uk, options{Columns: []string{"product=SKUU"}}, files...)), "product=SKUU names no column")
}

func TestChoicesAreQuotedForAShell(t *testing.T) {
	for value, want := range map[string]string{"time=": "time=", "time=Order Date": "time='Order Date'", "time=a'$(b)=": `time='a'\''$(b)='`, "Europe/Rome": "'Europe/Rome'"} {
		equal(t, ask.Choice{Flag: "x", Value: value}.String(), "--x "+want)
	}
}

func TestACodeGoesByItsValue(t *testing.T) {
	r := read(t, uk, "sku,type,date\nA,4,2025-01-02\nB,4.00,2025-01-02\nC,4E+00,2025-01-02\nD,-4,2025-01-02\n", options{Kind: "events", EventTypes: []string{"4=view"}})
	equal(t, r.String(), "VIEW A 01-02T00:00 0 0; VIEW B 01-02T00:00 0 0; VIEW C 01-02T00:00 0 0")
}

func TestAFileWithMoreProductsThanTheLimitIsRefused(t *testing.T) {
	for _, file := range []string{"id,name\nA,Mug\nB,Cup\n", short + "A,1,2,2025-01-02\nA,1,2,2025-01-03\nB,1,2,2025-01-02\n"} {
		contains(t, read(t, uk, file, options{MaxProducts: 1}).String(), "more products than the limit of 1")
		if r := read(t, uk, file, options{MaxProducts: 2}); r.err != nil {
			t.Error(r.err)
		}
	}
}

func TestChoicesAloneLeadFromUnknownColumnsToEveryOrderLine(t *testing.T) {
	const rows = "A,2,4.50,2025-01-02\nB,1,3.00,2025-01-03\n"
	for file, labels := range map[string][]string{
		"Ding,Stk,Wert,Wann\n" + rows: {`Column "Ding" is the product`, "Order lines", `Column "Wann" is the time`, `Column "Stk" is the quantity`, `Column "Wert" is the price`},
		rows:                          {`Column "A" is the product`, "Order lines", `Column "4" is the time`, `Column "2" is the quantity`, `Column "3" is the price`},
	} {
		var opts options
		for _, label := range labels {
			err := read(t, uk, file, opts).err
			q, asked := errors.AsType[*ask.Question](err)
			if !asked || !slices.ContainsFunc(q.Choices, func(c ask.Choice) bool { return c.Label == label }) {
				t.Fatalf("%q with %+v does not offer %s: %v", file, opts, label, err)
			}
			opts, err = opts.With(q.Choices[slices.IndexFunc(q.Choices, func(c ask.Choice) bool { return c.Label == label })])
			if err != nil {
				t.Fatal(err)
			}
		}
		equal(t, read(t, uk, file, opts).String(), "ORDER A 01-02T00:00 2 900; ORDER B 01-03T00:00 1 300")
	}
}

// questionsOf returns all that an error asks.
func questionsOf(err error) (questions []*ask.Question) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, cause := range joined.Unwrap() {
			questions = append(questions, questionsOf(cause)...)
		}
	} else if q, ok := errors.AsType[*ask.Question](err); ok {
		questions = append(questions, q)
	}
	return questions
}

// Each file is of the same two sales. Its refusal must offer every flag that is needed, one for each of its questions,
// and none of the flags that would give other figures for a reason that the file shows.
func TestTheFlagsOfOneRefusalLeadToTheRightFigures(t *testing.T) {
	const want = "ORDER A 02-01T00:00 2 900; ORDER B 02-01T00:00 1 300"
	for file, c := range map[string]struct{ flags, never string }{
		"sku,qty,price,date\nA,2,4.50,01/02/2025\nB,1,3,01/02/2025\n":                                     {flags: "--date-order dmy"},
		"sku,qty,price,date\nA,2,4.500,2025-02-01\nB,1,3.000,2025-02-01\n":                                {flags: "--decimal point"},
		"sku,qty,price,date,note\nA,2,4.50,2025-02-01,caf\xe9\nB,1,3,2025-02-01,\n":                       {flags: "--encoding windows-1252"},
		"sku,qty,price,created_at,image\nA,2,4.50,2025-02-01,/a.png\nB,1,3,2025-02-01,/b.png\n":           {flags: "--kind orders"},
		"sku,type,qty,price,date\nA,Basket,2,4.50,2025-02-01\nB,Rug,1,3,2025-02-01\nC,Pot,0,0,2025-02-01": {flags: "--column type="},
		"sku,action,qty,price,date,order\nA,Zahlung,2,4.50,2025-02-01,1\nB,buy,1,3,2025-02-01,2\n":        {flags: "--event-type zahlung=order"},
		"sku,qty,date,paid_cents\nA,2,2025-02-01,450\nB,1,2025-02-01,300\n":                               {flags: "--column price=paid_cents"},
		"sku,qty,date,Wert,Notiz\nA,2,2025-02-01,9,gift\nB,1,2025-02-01,3,\n":                             {"--column amount=Wert", "Notiz"},
		"order,sku,qty,date,Each,Order total\n1,A,2,2025-02-01,4.50,15\n1,B,1,2025-02-01,3,15\n":          {"--column price=Each", "Order total"},
		"order,sku,qty,price,date,Total,Net amount\n1,A,2,4.50,2025-02-01,14,14\n2,B,1,3,2025-02-01,8,8":  {flags: "--column amount="},
		"order,sku,qty,price,date,Total\n1,A,2,4.50,2025-02-01,11\n1,B,1,3,2025-02-01,\n":                 {flags: "--column amount="},
		"order,sku,qty,Each,date,Total\n1,A,2,4.50,2025-02-01,15\n1,B,1,3,2025-02-01,15\n":                {flags: "--column price=Each"},
		"Ding,Stk,Wert,Wann\nA,2,4.50,2025-02-01\nB,1,3,2025-02-01\n": {
			flags: "--column product=Ding|--column time=Wann|--column quantity=Stk|--column price=Wert",
		},
		"Product ID,SKU,Qty,Units,Preis je,Date,Status\n1,A,2,24,4.50,01/02/2025,3\n2,B,1,6,3,01/02/2025,4\n": {
			flags: "--column price='Preis je'|--column product=SKU|--column quantity=Qty|--date-order dmy|--status 3=sale|--status 4=sale",
		},
		"sku,qty,price,date,status\nA,2,4.500,01/02/2025,Abgeholt\nB,1,3.000,01/02/2025,paid\n": {flags: "--date-order dmy|--decimal point|--status abgeholt=sale"},
	} {
		err := read(t, uk, file, options{}).err
		questions, flags := questionsOf(err), strings.Split(c.flags, "|")
		if len(questions) != len(flags) {
			t.Errorf("%q asks: %v", file, err)
			continue
		}
		var answers []ask.Choice
		for i, q := range questions {
			for _, choice := range q.Choices {
				if choice.String() == flags[i] {
					answers = append(answers, choice)
				} else if c.never != "" && strings.Contains(choice.Value+q.Hint, c.never) {
					t.Errorf("%q offers %s", file, choice)
				}
			}
		}
		opts, err := options{}.With(answers...)
		if got := read(t, uk, file, opts).String(); err != nil || got != want {
			t.Errorf("%q with %v gives %s %v", file, answers, got, err)
		}
	}
}

func TestADiscountIsOfferedOnlyIfItMayBeTheLines(t *testing.T) {
	const file = "order,sku,qty,price,date,Discount\n1,A,2,5,2025-02-01,1\n1,B,1,3,2025-02-01,"
	equal(t, read(t, uk, file+"1\n", options{}).notices(), "")
	offered := read(t, uk, file+"0\n", options{}).Notices[0].Question.Choices
	opts, err := options{}.With(offered...)
	if err != nil {
		t.Fatal(err)
	}
	equal(t, read(t, uk, file+"0\n", opts).figures(), "ORDER A 2 900; ORDER B 1 300")
}
