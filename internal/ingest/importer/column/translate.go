package column

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/shelfrank/shelfrank/internal/ingest/value"
)

// Odoo and PrestaShop write their headings in the user's language.

// byTranslation turns lists of words by their English name into a look-up.
func byTranslation(lists map[string]string) map[string]string {
	english := map[string]string{}
	for name, words := range lists {
		for word := range strings.FieldsSeq(words) {
			english[word] = name
		}
	}
	return english
}

// odooHeadings has the parts of its headings in French, German, Spanish, Italian, Dutch and Portuguese.
var odooHeadings = byTranslation(map[string]string{
	"orderreference": `référencedelacommande référencecommande auftragsreferenz referenciadelpedido referenciadepedido riferimentoordine orderreferentie referênciadopedido`,
	"orderdate":      `datedelacommande datedecommande auftragsdatum fechadelpedido fechadepedido dataordine orderdatum datadopedido`,
	"orderlines":     `lignesdelacommande lignesdecommande auftragspositionen auftragszeilen líneasdelpedido líneasdepedido righeordine orderregels linhasdopedido`,
	"status":         `statut état estado stato situação`,
	"currency":       `devise währung moneda valuta moeda`,
	"product":        `produit article produkt producto prodotto produto`,
	"quantity":       `quantité menge cantidad quantità aantal hoeveelheid quantidade`,
	"unitprice":      `prixunitaire einzelpreis stückpreis preciounitario prezzounitario eenheidsprijs preçounitário`,
	"subtotal":       `soustotal zwischensumme subtotale subtotaal`,
	"discount":       `remise rabatt descuento sconto korting desconto`,
})

const odooStatuses = `salesorder=sale locked=sale sent=skip bondecommande=sale commandeclient=sale verkaufsauftrag=sale pedidodeventa=sale
	ordinedivendita=sale verkooporder=sale pedidodevenda=sale devis=skip devisenvoyé=skip angebot=skip angebotgesendet=skip presupuesto=skip
	presupuestoenviado=skip preventivo=skip offerte=skip cotação=skip`

// odooWords translates headings such as "Lignes de la commande/Produit" part by part.
func odooWords(l *Layout) []string {
	words := make([]string, len(l.headings))
	for i, h := range l.headings {
		for part := range strings.SplitSeq(h.text, "/") {
			word := value.Word(part)
			words[i] += cmp.Or(odooHeadings[word], word)
		}
	}
	return words
}

// prestaListColumns are those of PrestaShop's list of products, in order. Some releases lack the last.
var prestaListColumns = strings.Fields("productid image name reference category pricetaxexcl pricetaxincl quantity status position")

var prestaReference = regexp.MustCompile(`^(r[eé]f|rif|artikel|indeks|артикул|код)`)

// prestaListWords names the columns of a list that is not in English by their places, if its values fit them.
func prestaListWords(l *Layout) []string {
	words := make([]string, len(l.headings))
	for i, h := range l.headings {
		words[i] = h.word
	}
	at := func(name string) int { return slices.Index(prestaListColumns, name) }
	if len(words) <= at("status") || len(words) > len(prestaListColumns) || !prestaReference.MatchString(words[at("reference")]) {
		return words
	}
	isForeign := wooHeadings[words[at("name")]] == "name" || words[at("name")] == "name" && words[at("category")] == "kategorie"
	misfits := func(row []string) bool {
		status := cell(row, at("status"))
		return status != "0" && status != "1" || !isNumber(cell(row, at("productid"))) || !isNumber(cell(row, at("pricetaxexcl"))) ||
			l.figure(row, at("pricetaxincl")) <= 0 && l.figure(row, at("pricetaxexcl")) > 0
	}
	if isForeign && !slices.ContainsFunc(l.sample, misfits) && !l.offers(Time) {
		copy(words, prestaListColumns)
	}
	return words
}
