from django.db import migrations

# Deferred, so that a campaign can be deleted with its members. The lock is the one that its writes take.
CREATE = """
CREATE OR REPLACE FUNCTION campaigns_keep_a_gm() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM FROM campaigns_campaign WHERE id = OLD.campaign_id FOR NO KEY UPDATE;
    IF FOUND AND NOT EXISTS (SELECT FROM campaigns_member WHERE campaign_id = OLD.campaign_id AND role = 'gm') THEN
        RAISE check_violation USING MESSAGE = 'a campaign needs a GM', CONSTRAINT = TG_NAME;
    END IF;
    RETURN NULL;
END $$;

CREATE CONSTRAINT TRIGGER campaigns_keep_a_gm AFTER UPDATE OR DELETE ON campaigns_member
DEFERRABLE INITIALLY DEFERRED FOR EACH ROW WHEN (OLD.role = 'gm') EXECUTE FUNCTION campaigns_keep_a_gm();
"""


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0003_constraints")]

    operations = [migrations.RunSQL([CREATE], "DROP FUNCTION campaigns_keep_a_gm CASCADE")]
