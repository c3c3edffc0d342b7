// The Shelf block in the editor. It is served as it is written.
(() => {
  /**
   * @typedef {{handle: string, heading?: string, limit: number, columns: number, category: string}} Attributes
   * @typedef {{attributes: Attributes, setAttributes: (changes: Partial<Attributes>) => void}} Props
   * @typedef {{handle: string, title: string, size: number, together: boolean}} Shelf
   * @typedef {{wp: any, shelfrankPreviewUrl: string}} Globals
   */
  const { wp, shelfrankPreviewUrl: previewUrl } = /** @type {Window & typeof globalThis & Globals} */ (window);
  const { createElement: h, useEffect, useRef, useState } = wp.element;
  const { PanelBody, RangeControl, SelectControl, Spinner, TextControl, ToggleControl } = wp.components;
  const { __ } = wp.i18n;
  const control = { __nextHasNoMarginBottom: true, __next40pxDefaultSize: true };

  /** @param {Props} props */
  function CategoryControl({ attributes, setAttributes }) {
    /** @type {{records: {id: number, name: string, parent: number}[] | null}} */
    const { records } = wp.coreData.useEntityRecords("taxonomy", "product_cat", { per_page: -1, _fields: "id,name,parent", context: "view" });
    const names = new Map(records?.map(({ id, name }) => [id, wp.htmlEntities.decodeEntities(name)]));
    const categories = (records ?? []).map(({ id, parent }) => ({ value: String(id), label: [names.get(parent), names.get(id)].filter(Boolean).join(" › ") }));
    return h(SelectControl, {
      ...control,
      label: __("Category", "shelfrank"),
      value: attributes.category,
      options: [
        { value: "", label: __("The page’s, if it has one", "shelfrank") },
        { value: "all", label: __("The whole shop", "shelfrank") },
        ...categories.sort((a, b) => a.label.localeCompare(b.label)),
      ],
      onChange: (/** @type {string} */ category) => setAttributes({ category }),
    });
  }

  /** @param {Props} props */
  function Controls({ attributes, setAttributes }) {
    const [loaded, setLoaded] = useState([]);
    useEffect(() => {
      wp.apiFetch({ path: "/shelfrank/v1/shelves" }).then(setLoaded);
    }, []);
    /** @type {Shelf[]} */
    const shelves = loaded;
    const shelf = shelves.find(({ handle }) => handle === attributes.handle);
    const options = shelves.map(({ handle, title }) => ({ value: handle, label: `${title} (${handle})` }));
    const hasHeading = attributes.heading !== "";
    return h(PanelBody, { title: __("Settings", "shelfrank") },
      h(SelectControl, {
        ...control,
        label: __("Shelf", "shelfrank"),
        help: __("Make more, filter them and pin products in shelfrank’s console.", "shelfrank"),
        value: attributes.handle,
        options: shelf ? options : [...options, { value: attributes.handle, label: attributes.handle }],
        onChange: (/** @type {string} */ handle) => setAttributes({ handle }),
      }),
      !shelf?.together && h(CategoryControl, { attributes, setAttributes }),
      h(RangeControl, {
        ...control,
        label: __("Products", "shelfrank"),
        min: 1,
        max: 100,
        allowReset: true,
        value: attributes.limit || shelf?.size,
        onChange: (/** @type {number | undefined} */ limit) => setAttributes({ limit: limit ?? 0 }),
      }),
      h(RangeControl, {
        ...control,
        label: __("Columns", "shelfrank"),
        min: 1,
        max: 6,
        value: attributes.columns,
        onChange: (/** @type {number} */ columns) => setAttributes({ columns }),
      }),
      h(ToggleControl, {
        __nextHasNoMarginBottom: true,
        label: __("Show a heading", "shelfrank"),
        checked: hasHeading,
        onChange: (/** @type {boolean} */ shown) => setAttributes({ heading: shown ? undefined : "" }),
      }),
      hasHeading && h(TextControl, {
        ...control,
        label: __("Heading", "shelfrank"),
        placeholder: shelf?.title,
        value: attributes.heading ?? "",
        onChange: (/** @type {string} */ heading) => setAttributes({ heading: heading || undefined }),
      }));
  }

  /**
   * The frame is as wide as the editor's page, so that the theme's rules for wide and narrow screens apply as they
   * will for shoppers. The shelf in it is as wide as the block, and the rest is cut off.
   * @param {{address: string}} props
   */
  function Preview({ address }) {
    /** @type {{current: HTMLElement}} */
    const box = useRef();
    const [shown, setShown] = useState(address);
    const [shelf, setShelf] = useState(null);
    const [height, setHeight] = useState(120);

    // Typing a heading loads one page, and not one for each letter.
    useEffect(() => {
      const timer = setTimeout(() => setShown(address), 400);
      return () => clearTimeout(timer);
    }, [address]);

    useEffect(() => {
      if (!shelf) return undefined;
      const sizes = new ResizeObserver(() => {
        shelf.style.width = `${box.current.clientWidth}px`;
        setHeight((/** @type {number} */ before) => shelf.offsetHeight || before);
      });
      sizes.observe(shelf);
      sizes.observe(box.current);
      return () => sizes.disconnect();
    }, [shelf]);

    const onLoad = (/** @type {{target: HTMLIFrameElement}} */ { target: { contentDocument } }) =>
      setShelf(contentDocument?.getElementById("shelfrank-preview") ?? contentDocument?.body);
    return h("div", { ref: box, style: { overflow: "hidden", contain: "inline-size", height } },
      !shelf && h(Spinner),
      // A new frame for each address keeps previews out of the browser's history.
      h("iframe", {
        key: shown,
        src: shown,
        title: __("Preview of the shelf", "shelfrank"),
        tabIndex: -1,
        onLoad,
        style: { display: "block", width: "100vw", maxWidth: "none", height, border: 0, pointerEvents: "none" },
      }));
  }

  /** @param {Props} props */
  function Edit(props) {
    const { handle, heading, limit, columns, category } = props.attributes;
    const shelf = { handle, limit, columns, category, ...(heading !== undefined && { heading }) };
    return h("div", wp.blockEditor.useBlockProps(),
      h(wp.blockEditor.InspectorControls, null, h(Controls, props)),
      h(Preview, { address: wp.url.addQueryArgs(previewUrl, { shelf }) }));
  }

  wp.blocks.registerBlockType("shelfrank/shelf", { edit: Edit, save: () => null });
})();
