CREATE TABLE `import_picks` (
	`shop_id` int unsigned NOT NULL,
	`headers_hash` varbinary(64) NOT NULL,
	`picks` mediumtext NOT NULL,
	CONSTRAINT `import_picks_shop_id_headers_hash_pk` PRIMARY KEY(`shop_id`,`headers_hash`)
);
--> statement-breakpoint
CREATE TABLE `imports` (
	`shop_id` int unsigned NOT NULL,
	`import_key` varbinary(520) NOT NULL,
	`file_hash` varbinary(64) NOT NULL,
	`fingerprint` varbinary(32) NOT NULL,
	`preview_id` varbinary(32) NOT NULL,
	`started_at_ms` bigint NOT NULL,
	`summary` mediumtext,
	CONSTRAINT `imports_shop_id_import_key_pk` PRIMARY KEY(`shop_id`,`import_key`)
);
--> statement-breakpoint
ALTER TABLE `import_previews` ADD `fingerprint` varbinary(32);--> statement-breakpoint
ALTER TABLE `import_previews` ADD `findings` mediumtext;--> statement-breakpoint
ALTER TABLE `import_previews` ADD `import_id` varbinary(512);--> statement-breakpoint
CREATE INDEX `by_file` ON `imports` (`shop_id`,`file_hash`,`started_at_ms`);--> statement-breakpoint
CREATE INDEX `by_preview` ON `imports` (`shop_id`,`preview_id`);