-- JSON is spliced as text: MySQL's parser refuses half a surrogate pair, which JSON.stringify lets through.
-- First, a preview of 0.1.0 becomes one of 0.2.0.
UPDATE `import_previews` SET
	`fingerprint` = `id`,
	`layout` = REPLACE(`layout`, '"columns":{', CONCAT('"columns":{"unavailable":[],"committed":[],"available":[],',
		'"barcode":[],"bin":[],"threshold":[],"supplier":[],"cost":[],')),
	`findings` = CONCAT('{"mode":"set","headerRow":null,"ignoredColumns":[],"ignoredSheets":[],"isRecalled":false,',
		'"picks":{},"isMostlyNew":false,"restored":0,"unitsTakenOff":0,"repeatedRows":0,"codelessRows":0,',
		'"ambiguousCount":null,"placedBy":{},"locations":[],"unplacedRows":0,"unitsLeftAtMain":0,"editedSkus":0,',
		'"skusWithCellsLeftOut":0}')
WHERE `fingerprint` IS NULL OR `findings` IS NULL;--> statement-breakpoint
ALTER TABLE `import_previews` MODIFY COLUMN `fingerprint` varbinary(32) NOT NULL;--> statement-breakpoint
ALTER TABLE `import_previews` MODIFY COLUMN `findings` mediumtext NOT NULL;--> statement-breakpoint
-- The findings that 0.2.0 did not have, in previews and in the summaries of finished imports.
UPDATE `import_previews` SET `findings` = CONCAT(
	'{"sumRows":0,"unreadUnits":null,"suggestedMode":null,"uncountedRows":0,"earlierFile":null,"movedSkus":0,',
	'"lowerRows":0,"repricedRows":0,"droppedLines":[],"title":"","noteLines":[],"awaitedBy":[],"lookalikes":0,',
	'"waitingRows":0,"keptSkus":0,"unsureSkus":0,"answers":{},', SUBSTRING(`findings`, 2));--> statement-breakpoint
UPDATE `imports` SET `summary` = REPLACE(`summary`, '"findings":{', CONCAT('"findings":',
	'{"sumRows":0,"unreadUnits":null,"suggestedMode":null,"uncountedRows":0,"earlierFile":null,"movedSkus":0,',
	'"lowerRows":0,"repricedRows":0,"droppedLines":[],"title":"","noteLines":[],"awaitedBy":[],"lookalikes":0,',
	'"waitingRows":0,"keptSkus":0,"unsureSkus":0,"answers":{},'));--> statement-breakpoint
-- 0.2.0 recorded no maker of a webhook. But until its secret is rotated, its fingerprint is that of [actor, url, types].
-- Each goes to its maker, where only one fits, and is paused if they have lost access already.
UPDATE `webhooks` JOIN (
	SELECT w.`webhook_key`, MIN(c.`holder`) AS `holder`, MIN(c.`actor`) AS `actor`, MIN(c.`lost`) AS `lost`
	FROM `webhooks` w JOIN (
		SELECT w.`webhook_key`, CAST(CONCAT('key:', k.`id`) AS BINARY) AS `holder`,
			CAST(CONCAT('key:', k.`name`) AS BINARY) AS `actor`,
			CAST(IF(k.`revoked_at_ms` IS NULL, NULL, 'key_revoked') AS BINARY) AS `lost`
		FROM `webhooks` w JOIN `api_keys` k ON k.`shop_id` = w.`shop_id` AND k.`access` = 'write'
		WHERE w.`created_at_ms` BETWEEN k.`created_at_ms` AND COALESCE(k.`revoked_at_ms`, w.`created_at_ms`)
		UNION ALL
		SELECT w.`webhook_key`, CAST(CONCAT('user:', u.`id`) AS BINARY), CAST(CONCAT('user:', u.`email`) AS BINARY),
			CAST(IF(m.`role` = 'owner' AND NOT u.`disabled`, NULL, 'owner_removed') AS BINARY)
		FROM `webhooks` w CROSS JOIN `users` u LEFT JOIN `members` m ON m.`user_id` = u.`id` AND m.`shop_id` = w.`shop_id`
	) c ON c.`webhook_key` = w.`webhook_key`
	WHERE w.`fingerprint` = CAST(REPLACE(REPLACE(LEFT(TO_BASE64(UNHEX(SHA2(CONCAT(
		'[', CAST(JSON_QUOTE(CONVERT(c.`actor` USING utf8mb4)) AS BINARY), ',', CAST(JSON_QUOTE(w.`url`) AS BINARY),
		',', CAST(COALESCE(w.`types`, 'null') AS BINARY), ']'), 256))), 12), '+', '-'), '/', '_') AS BINARY)
	GROUP BY w.`webhook_key` HAVING COUNT(*) = 1
) makers ON makers.`webhook_key` = `webhooks`.`webhook_key`
SET `webhooks`.`holder` = makers.`holder`, `holder_actor` = makers.`actor`, `access_lost` = makers.`lost`,
	`secret_holder` = makers.`holder`, `is_secret_exposed` = makers.`lost` IS NOT NULL
WHERE `webhooks`.`holder` IS NULL AND `access_lost` IS NULL;
