package record_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/ask"
)

// Each file gives its figures as it is, or after one refusal that offers the flags, one for each of its questions.
func TestUnusualHeadingsGiveTheRightFiguresOrAQuestion(t *testing.T) {
	const (
		twoLines = "ORDER A 2 900; ORDER B 1 300"
		returned = "ORDER A 3 600; CANCEL A 2 400"
		oneGone  = "ORDER A 1 200; ORDER B 1 300; CANCEL B 1 300"
	)
	for _, c := range []struct{ file, flags, want string }{
		{"date,sku,qty,price.centAmount\n@,A,2,450\n@,B,1,300", "", twoLines},
		{"date,sku,qty,unit_amount,amount_total\n@,A,2,450,900\n@,B,1,300,300", "", twoLines},
		{"date,sku,qty,unit_amount\n@,A,2,4.50\n@,B,1,3", "", twoLines},
		{"date,sku,qty,base_price_money.amount\n@,A,2,450\n@,B,1,300", "--column price=base_price_money.amount", twoLines},
		{"date,sku,qty,centAmount\n@,A,2,450\n@,B,1,300", "--column price=centAmount", twoLines},
		{"date,sku,qty,Each\n@,A,2,450\n@,B,1,300", "--column price='Each in cents'", twoLines},

		{"order,date,sku,qty,total\n1,@,A,2,12\n1,@,B,1,0", "--column amount=", "ORDER A 2 0; ORDER B 1 0"},
		{"order,date,sku,qty,line total\n1,@,A,2,9\n1,@,B,1,0", "", "ORDER A 2 900; ORDER B 1 0"},
		{"order,date,sku,qty,total\n1,@,A,2,9\n1,@,G,1,0\n1,@,B,1,3", "", "ORDER A 2 900; ORDER G 1 0; ORDER B 1 300"},
		{"order,date,sku,qty,price,total\n1,@,A,1,50,53\n1,@,B,1,3,0", "--column amount=", "ORDER A 1 5000; ORDER B 1 300"},
		{"Beleg,date,sku,qty,price,total\n1,@,A,2,4.50,12\n1,@,B,1,3,12", "", twoLines},
		{"Beleg,date,sku,qty,Each,total\n1,@,A,2,4.50,12\n1,@,B,1,3,12", "--column price=Each", twoLines},
		{"order,date,sku,qty,Each,total\n1,@,A,2,4.50,12\n,,B,1,3,", "--column price=Each", twoLines},
		{"order,date,sku,qty,price,shipping,tax,total\n1,@,A,2,4.50,2,1,12\n2,@,B,1,3,0,0,3", "", twoLines},
		{"order,date,sku,qty,price,shipping,total\n1,@,A,2,5,2,9\n2,@,B,1,3,2,3", "", twoLines},
		{"order,date,sku,qty,Postage,total\n1,@,A,2,2,11\n2,@,B,1,2,5", "--column discount=Postage", twoLines},
		{
			"Tilaus,Aika,Tuote,Määrä,Hinta,Total\nS1,@,A,2,4.50,12\n,,B,1,3,",
			"--column product=Tuote|--column time=Aika|--column quantity=Määrä|--column order=Tilaus|--column price=Hinta", twoLines,
		},
		{
			"Auftragsreferenz,Auftragsdatum,Status,Auftragspositionen/Produkt,Auftragspositionen/Menge,Auftragspositionen/Einzelpreis,Total\n" +
				"S1,@,Verkaufsauftrag,A,2,4.50,12\n,,,B,1,3,\nS2,@,Angebot,A,7,1,7", "", twoLines,
		},

		{"date,sku,qty,price,Stato\n@,A,1,2,Spedito\n@,B,1,3,Annullato", "", oneGone},
		{"date,sku,qty,price,Tila\n@,A,1,2,Valmis\n@,B,1,3,Peruttu", "--status valmis=sale|--status peruttu=cancelled", oneGone},
		{"date,sku,qty,price,Fase\n@,A,1,2,Pagado\n@,B,1,3,Cancelado", "--column status=Fase", oneGone},
		{"date,sku,qty,price,state_id\n@,A,1,2,5\n@,B,1,3,7", "--status 5=sale|--status 7=cancelled", oneGone},
		{"date,sku,qty,price,Ciudad,Estado\n@,A,2,4.50,León,Guanajuato\n@,B,1,3,Tepic,Nayarit", "", twoLines},
		{"date,sku,qty,price,Test mode\n@,A,1,2,false\n@,B,1,3,true", "", "ORDER A 1 200"},
		{"date,sku,qty,price,livemode\n@,A,1,2,true\n@,B,1,3,false", "", "ORDER A 1 200"},

		{"date,sku,qty,price,Units sent as a return\n@,A,3,2,2", "", returned},
		{"date,sku,qty,price,Quantité annulée\n@,A,3,2,2", "", returned},
		{"date,sku,qty,price,Current quantity\n@,A,3,2,1", "", returned},
		{"date,sku,qty,price,Quantity (- Refund)\n@,A,3,2,1", "", returned},
		{"date,sku,qty,price,Returned\n@,A,3,2,2", "--column refunded-quantity=Returned", returned},
		{"date,sku,qty,price,Current quantity,Refundable quantity\n@,A,3,2,40,3", "", "ORDER A 3 600"},
		{"date,sku,Quantity (- Refund),price\n@,A,3,2", "", "ORDER A 3 600"},

		{"date,sku,qty,price\n@,A,1.5 kg,2\n@,B,2.5m,2", "", "ORDER A 2 300; ORDER B 3 500"},
		{"order,date,sku,qty,price\n1,@,A,-0.25,4\n1,@,A,0.75,4\n1,@,A,-0.5,4", "", "CANCEL A 0 100; ORDER A 1 300; CANCEL A 1 200"},
		{"order,date,sku,qty,price\n1,@,A,3,4\n1,@,A,-1.5,4\n2,@,A,-0.5,4", "", "ORDER A 3 1200; CANCEL A 1 600; CANCEL A 1 200"},

		{"date,product id,sku,qty,price\n@,0,A,2,4.50\n@,0,B,1,3", "--column product=product id", twoLines},
		{"event_timestamp,event_name,transaction_id,item_name,price,quantity\n1740996120,purchase,T,A,4.50,2\n1740996180,purchase,T,A,4.50,2\n1740996180,purchase,U,B,3,1", "", twoLines},
	} {
		file := strings.ReplaceAll(c.file, "@", "2025-02-01 10:00") + "\n"
		flags := strings.FieldsFunc(c.flags, func(r rune) bool { return r == '|' })
		refusal := read(t, uk, file, options{}).err
		questions := questionsOf(refusal)
		if len(questions) != len(flags) {
			t.Errorf("%q asks: %v", file, refusal)
			continue
		}
		var answers []ask.Choice
		for i, q := range questions {
			for _, choice := range q.Choices {
				if strings.ReplaceAll(choice.String(), "'", "") == strings.ReplaceAll(flags[i], "'", "") {
					answers = append(answers, choice)
				}
			}
		}
		opts, err := options{}.With(answers...)
		if got := read(t, uk, file, opts).figures(); err != nil || got != c.want {
			t.Errorf("%q with %v gives %s %v", file, answers, got, err)
		}
	}
}

func TestTheIDZeroWithNothingElseIsABadRow(t *testing.T) {
	const file = "date,product id,qty,price\n2025-01-02,0,1,2\n"
	r := read(t, uk, file, options{})
	contains(t, r.String(), "stands for any deleted product")
	opts, err := options{}.With(*r.BadRows[0].Remedy)
	if err != nil {
		t.Fatal(err)
	}
	equal(t, read(t, uk, file, opts).figures(), "ORDER 0 1 200")
}

func TestCatalogsOfChosenColumnsAndInOtherLanguages(t *testing.T) {
	for file, wants := range map[string][]string{
		"Tipo,SKU,Nome,Pubblicato,Genitore\nvariable,C,Cape,1,\nvariation,C1,Cape - Red,1,C\nsimple,H,Hat,-1,\n": {"C1>C", "H Hat - - - - - available=- hidden=true"},
		"ID,UGS,Nom,Publié,Parent\n1,C,Cape,1,\n2,C1,Cape - Red,1,C\n3,H,Hat,-1,\n":                              {"C1>1", "H>3", "hidden=true"},
		"ID,SKU,Name,Published,Regular price,Parent\n1,C,Cape,1,,\n2,C1,Cape - Red,1,5,id:1\n":                   {"C1>1", "1 Cape - - 500"},
		"ID,Name,Published,Parent,Link\n1,Cape,1,,https://shop.example/cape\n":                                   {"https://shop.example/cape"},
		"ID;Imagen;Nombre;Referencia;Categoría;Precio (imp. excl.);Precio (imp. incl.);Cantidad;Estado;Posición\n1;;Bol;B1;Mesa;5;6;3;0;1\n": {
			"600 - - available=true hidden=true", "B1>1",
		},
		"sku,store_view_code,categories,name,product_online,visibility,price,configurable_variations\n" +
			"C1,,,Cape Red,1,Not Visible Individually,5,\nC,,\"Root,Root/Coats\",Cape,1,\"Catalog, Search\",,\"sku=C1,color=Red\"\nC,de,,Umhang,2,,1,\nH,,,Hat,2,Catalog,7,\n": {
			"C1>C", "C Cape - [Coats] 500 - - available=- hidden=false", "700 - - available=- hidden=true",
		},
	} {
		r := read(t, uk, file, options{})
		equal(t, r.String(), "")
		contains(t, r.products(), wants...)
	}
}

func TestAGuestIsKnownUnderAnyHeadingOfAnAddressAndInAnyLanguage(t *testing.T) {
	r := read(t, uk, "date,sku,qty,price,Customer ID,Seller email,Purchaser's e-mail\n2025-01-02,A,1,2,Gäst,shop@example.com,ada@example.com\n", options{})
	equal(t, r.events[0].Member, "")
	equal(t, fmt.Sprint(r.events[0].Guest), fmt.Sprint(uk.Guest("ada@example.com", r.events[0].Day)))
}
