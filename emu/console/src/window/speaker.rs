//! The sound device.

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{OutputCallbackInfo, Stream};

use crate::player::Sound;

/// Plays for as long as the stream is kept.
pub(super) fn open(mut sound: Sound) -> Result<Stream, &'static str> {
    // Without a device, ALSA would print a page of complaints.
    #[cfg(target_os = "linux")]
    let _complaints = alsa::Output::local_error_handler();
    let absent = "no output device was found";
    let device = cpal::default_host().default_output_device().ok_or(absent)?;
    let config = device.default_output_config().map_err(|_| absent)?.config();
    let (rate, channels) = (config.sample_rate, config.channels.into());
    let fill = move |buffer: &mut [f32], _: &OutputCallbackInfo| sound.fill(buffer, rate, channels);
    let refused = |_| "the output device would not play";
    let stream = device.build_output_stream(config, fill, |_| (), None).map_err(refused)?;
    stream.play().map_err(refused)?;
    Ok(stream)
}
