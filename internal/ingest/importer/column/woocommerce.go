package column

import (
	"cmp"
	"slices"
	"strings"
)

// WooCommerce writes the headings of its export of products in the shop's language, and the values in English.

// wooHeadings gives the English name for each of its headings in German, French, Spanish, Italian, Dutch, Portuguese, Polish,
// Russian, Ukrainian, Swedish, Danish, Norwegian, Turkish, Japanese, Korean, Chinese, Vietnamese and Indonesian.
var wooHeadings = byTranslation(map[string]string{
	"id":   `kimlik 代碼`,
	"type": `typ tipo rodzaj тип tür タイプ 형식 类型 類型 loại tipe`,
	"sku":  `artikelnummer ugs cod ref артикул artikelnr varenummer stokkodusku 貨號 mãsảnphẩm`,
	"name": `nom nombre nome naam nazwa имя імя namn navn isim 名前 이름 名称 名稱 tên nama`,
	"published": `veröffentlicht publié publicado pubblicato gepubliceerd opublikowany opublikowano опубликован опубліковано
			publicerad udgivet publisert yayımlanmış 公開済み 발행됨 已发布 已發佈 đãđăng telahterbit`,
	"visibilityincatalog": `sichtbarkeitimkatalog katalogsichtbarkeit visibilitédanslecatalogue visibilidadenelcatálogo
			visibilitànelcatalogo zichtbaarheidincatalogus visibilidadenocatálogo widocznośćwkatalogu видимостьвкаталоге
			видимістьвкаталозі synlighetikatalog synlighedikatalogshoppensfrontend synlighedikatalog synlighetikatalogen
			katalogdagörünürlük カタログでの表示 카탈로그에표시여부 在列表页可见 目錄的可見度 hiểnthịtrongdanhmục kenampakanpadakatalog`,
	"datesalepricestarts": `datumandemangebotspreisbeginnt datededébutdepromo díaenqueempiezaelpreciorebajado datadipartenzadelprezzoinsaldo
			startdatumactieprijs datadepreçopromocionalcomeçaem datadeiníciodopreçopromocional datarozpoczęciapromocji
			датаначаладействияпродажнойцены датаначаладействияскидки початокакції datumnärreaprisetbörjar
			dendatohvortilbudsprisenstarter startdatoforutsalgspris indirimlifiyatınbaşladığıtarih セール価格の開始日 판매가격시작날짜 促销开始日期
			折扣價開始日期 ngàybắtđầugiảmgiá tanggalhargadiskondimulai`,
	"datesalepriceends": `datumandemangebotspreisendet datedefindepromo díaenqueterminaelpreciorebajado dataincuiterminalofferta
			einddatumactieprijs datadepreçopromocionalterminaem datadetérminodopreçopromocional datazakończeniapromocji
			датаокончаниядействияпродажнойцены датаокончаниядействияскидки завершенняакції datumnärreaprisetupphör
			dendatohvortilbudsprisenslutter sluttdatoforutsalgspris indirimlifiyatınbittiğitarih セール価格の終了日 판매가격종료날짜 促销截止日期
			折扣價結束日期 ngàykếtthúcgiảmgiá tanggalhargadiskonberakhir`,
	"instock": `vorrätig auflager enstock eninventario existencias opvoorraad emestoque emstock wmagazynie вналичии наличие
			внаявності ilager pålager stokta 在庫の有無 재고가있나요 有货 有庫存 cònhàng stoktersedia`,
	"saleprice": `angebotspreis tarifpromo preciorebajado prezzoinofferta actieprijs preçopromocional cenapromocyjna
			ценараспродажи акционнаяцена ціназізнижкою reapris tilbudspris utsalgspris indirimlisatışfiyatı セール価格 할인가격 促销价格
			折扣價 giákhuyếnmãi hargaobral`,
	"regularprice": `regulärerpreis tarifrégulier precionormal prezzodilistino reguliereprijs preço preçonormal cena базоваяцена
			звичайнаціна ordinariepris normalpris ordinærpris normalfiyat 標準価格 정상가격 常规售价 原價 giábánthường harganormal`,
	"categories": `kategorien catégories categorías categorie categorieën categorias kategorie категории категорії kategorier
			kategoriler カテゴリー 카테고리 分类 分類 danhmục kategori`,
	"tags": `schlagwörter étiquettes etiquetas tag tagi метки позначки taggar stikkord etiketler タグ 태그 标签 標籤 từkhóa`,
	"images": `bilder imágenes immagine immagini afbeeldingen imagens obrazki изображения зображення billeder görseller 画像 이미지
			图片 圖片 hìnhảnh gambargambar`,
	"parent": `übergeordnetesprodukt superior genitore hoofd produtoascendente ascendente pai rodzic nadrzędny родительский
			предок förälder överordnad forældre forelder ebeveyn 親 상위 父级 上層 gốc induk`,
	"brands": `marken marques marcas marchi merken marki бренды`,
})

// wooColumns are those of a full export, in order. Older releases lack the GTIN, and the oldest the low stock amount too.
var wooColumns = strings.Fields(`id type sku gtin name published featured visibilityincatalog shortdescription description
	datesalepricestarts datesalepriceends taxstatus taxclass instock stock lowstock backorders soldindividually weight length width height
	reviews purchasenote saleprice regularprice categories tags shippingclass images downloadlimit downloadexpiry parent
	groupedproducts upsells crosssells externalurl buttontext position`)

// wooValues describes a row whose columns are where wooColumns has them.
var wooValues = When{
	"id": `\d+`, "type": `(simple|variable|variation|grouped|external)\b.*`, "visibilityincatalog": "visible|catalog|search|hidden",
	"taxstatus": "taxable|shipping|none", "backorders": "0|1|notify", "soldindividually": "0|1", "reviews": "0|1", "position": `'?-?\d+`,
}

// wooWords returns the English names of a sheet's columns. Translations change, so a full export goes by the places of its
// columns, whatever its language. Any other goes by its headings.
func wooWords(l *Layout) []string {
	words := make([]string, len(l.headings))
	for i, h := range l.headings {
		words[i] = cmp.Or(wooHeadings[h.word], h.word)
	}
	for _, lacking := range [][]string{nil, {"gtin"}, {"gtin", "lowstock"}} {
		placed := slices.DeleteFunc(slices.Clone(wooColumns), func(word string) bool { return slices.Contains(lacking, word) })
		if len(placed) > len(words) {
			continue
		}
		var trial Layout
		for _, word := range placed {
			trial.headings = append(trial.headings, heading{word: word})
		}
		matches := trial.Matcher(wooValues)
		if slices.ContainsFunc(l.sample, func(row []string) bool { return matches(func(i int) string { return cell(row, i) }) }) {
			copy(words, placed)
			break
		}
	}
	return words
}

// isWooSelection reports whether a sheet that lacks some of the export's first columns is WooCommerce's all the same, and no plain
// catalog: it has a heading or a value that only WooCommerce writes, or nothing but its headings.
func isWooSelection(l *Layout) bool {
	words := wooWords(l)
	isOwn, hasOthers := false, false
	for i, word := range words {
		translated := word != l.headings[i].word
		isOwn = isOwn || word == "visibilityincatalog" || translated && (word == "published" || word == "parent") ||
			word == "type" && slices.Contains(l.values(i), "variation")
		hasOthers = hasOthers || !slices.Contains(wooColumns, word) && word != "brands"
	}
	return !l.offers(Time) && (isOwn || !hasOthers && slices.Contains(words, "published") && slices.Contains(words, "regularprice"))
}
