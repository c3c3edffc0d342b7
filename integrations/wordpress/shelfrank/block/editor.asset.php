<?php

declare( strict_types=1 );

defined( 'ABSPATH' ) || exit;

return [
	'dependencies' => [ 'wp-api-fetch', 'wp-block-editor', 'wp-blocks', 'wp-components', 'wp-core-data', 'wp-element', 'wp-html-entities', 'wp-i18n', 'wp-url' ],
	'version'      => Shelfrank\VERSION,
];
